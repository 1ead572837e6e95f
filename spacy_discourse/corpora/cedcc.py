"""CEDCC: school essays, published as labelled pairs of sentences or of a sentence's parts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .annotations import Entry, in_text_order, is_empty
from .base import Record, new_record, split_by_hash
from .files import find
from .spacing import Respaced, argument

REPOSITORY = "cubenlp+CEDCC_corpus"
# Background (背景关系) has no counterpart, and 主观推论关系 mostly marks a guess, not an inference.
_LABELS = {
    "并列关系": "parallel",
    "顺承关系": "succession",
    "递进关系": "progression",
    "细化关系": "explanation",
    "泛化关系": "explanation",
    "特定条件关系": "condition",
    "假设条件关系": "hypothesis",
    "客观因果关系": "cause",
    "转折关系": "contrast",
    "让步关系": "contrast",
    "对比关系": "contrast",
}


class _Side(NamedTuple):
    paragraph: int
    sentence: int
    text: str


class _Pair(NamedTuple):
    first: _Side
    second: _Side
    label: str | None
    marked: bool


def read(root: Path) -> Iterator[Record]:
    for path in find(root / REPOSITORY, "baselines/DRR/data/sentence/*.json"):
        essays = defaultdict(list)
        for row in json.loads(path.read_text("utf-8")):
            sides = _side(row["sentence1"]), _side(row["sentence2"])
            essays[row["ID"]].append(
                _Pair(*sides, _LABELS.get(row["Relation"]), row["RelationType"] == "显式")
            )
        for key, pairs in essays.items():
            paragraphs = _paragraphs(pairs)
            is_dev = path.stem == "train" and split_by_hash(key) == "dev"
            record = new_record(
                "\n".join(paragraphs.values()),
                corpus="cedcc",
                path=f"{path.relative_to(root / REPOSITORY).as_posix()}#{key}",
                split="dev" if is_dev else path.stem,
                genre="essay",
            )
            yield record | {"frame_relations": _relations(pairs, paragraphs), "partial": ["frame_relations"]}


def _side(sentence: dict[str, str]) -> _Side:
    text = Respaced(sentence["Text"]).text
    return _Side(int(sentence["Idx"]), int(sentence["sentenceIdx"]), text)


def _paragraphs(pairs: list[_Pair]) -> dict[int, str]:
    """A few indices are wrong and a few sentences come in two spellings, so what a text holds decides too."""
    whole = [side for a, b, *_ in pairs if a.sentence != b.sentence for side in (a, b)]
    inner = [a._replace(text=a.text + b.text) for a, b, *_ in pairs if a.sentence == b.sentence]
    inner.sort(key=lambda side: -len(side.text))
    sentences: dict[int, dict[int, str]] = defaultdict(dict)
    for paragraph, index, text in whole + inner:
        known = sentences[paragraph].get(index, "")
        if known in text and not (known and text in _joined(sentences[paragraph])):
            sentences[paragraph][index] = text
    return {paragraph: _joined(sentences[paragraph]) for paragraph in sorted(sentences)}


def _joined(sentences: dict[int, str]) -> str:
    return "".join(sentences[index] for index in sorted(sentences))


def _relations(pairs: list[_Pair], paragraphs: dict[int, str]) -> list[Entry]:
    text = "\n".join(paragraphs.values())
    relations = {}
    for first, second, label, marked in pairs:
        # One spelling of a sentence may lack a character or two at its edge.
        pattern = re.compile(f"({re.escape(first.text)}).{{0,2}}?({re.escape(second.text)})")
        match = pattern.search(text, text.index(paragraphs[first.paragraph]))
        if label and match:
            arg1, arg2 = argument(text, *match.span(1)), argument(text, *match.span(2))
            if not is_empty(arg1) and not is_empty(arg2):
                relations[*arg1, *arg2] = {"arg1": arg1, "arg2": arg2, "label": label, "marked": marked}
    return in_text_order(relations.values())
