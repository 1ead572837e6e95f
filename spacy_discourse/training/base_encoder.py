"""A pretrained encoder from the Hugging Face hub, made ready for training."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..models.float_encoder import HUB_FILES, WORDS, FloatEncoder
from ..models.large import file_checksum, hub_files
from ..models.pieces import PieceTokenizer
from ..text.normalize import HAN, normalize

_CHINESE = re.compile(f"[{HAN}]")
_LATIN = re.compile("▁?[!-~]+")
# Beside the Latin pieces that the texts use, this many of the commonest stay, for words that they lack.
_COMMON_LATIN = 4000


def prepare_base(name: str, output: Path, window: int, context: int, texts: Iterable[str] | None) -> None:
    """With `texts`, a multilingual vocabulary is cut down to Chinese and the pieces that they use."""
    source = hub_files(name)
    encoder = FloatEncoder.from_hub_files(source, window, context)
    (encoder if texts is None else _pruned(encoder, texts)).save(output)
    about = {"name": name, "sha256": {file: file_checksum(source / file) for file in HUB_FILES}}
    (output / "base.json").write_text(json.dumps(about, indent=1))


def _pruned(encoder: FloatEncoder, texts: Iterable[str]) -> FloatEncoder:
    definition = json.loads(encoder.tokenizer)
    if definition["model"]["type"] != "Unigram":
        return encoder
    vocabulary = definition["model"]["vocab"]
    tokenizer = PieceTokenizer(encoder.tokenizer)
    kept = {
        token["id"] for token in definition["added_tokens"] if token["id"] <= definition["model"]["unk_id"]
    }
    for text in texts:
        kept.update(
            i
            for i in set(tokenizer(text).ids.tolist())
            if _LATIN.fullmatch(vocabulary[i][0]) or len(vocabulary[i][0]) == 1
        )
    latin = [i for i, (piece, _) in enumerate(vocabulary) if _LATIN.fullmatch(piece)]
    kept.update(latin[:_COMMON_LATIN], (i for i in latin if len(vocabulary[i][0].lstrip("▁")) == 1))
    # Traditional spellings never reach the encoder.
    kept.update(
        i
        for i, (piece, _) in enumerate(vocabulary)
        if _CHINESE.search(piece) and normalize(piece).text == piece
    )
    rows = sorted(kept)
    definition["model"]["vocab"] = [vocabulary[row] for row in rows]
    definition["added_tokens"] = [
        t for t in definition["added_tokens"] if t["id"] <= definition["model"]["unk_id"]
    ]
    arrays = {**encoder.arrays, WORDS: encoder.arrays[WORDS][rows]}
    return replace(encoder, tokenizer=json.dumps(definition, ensure_ascii=False), arrays=arrays)
