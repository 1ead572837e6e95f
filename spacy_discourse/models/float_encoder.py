"""A BERT-style encoder's float weights: what training changes and the int8 graph is built from."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from .pieces import EncoderShape

WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
HUB_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_FAMILIES = {"bert": 0, "roberta": 2, "xlm-roberta": 2}  # the row at which each one's positions start
_MARKERS = (("[CLS]", "[SEP]"), ("<s>", "</s>"))
# Stand-ins for marks that a vocabulary lacks, and the spelling that Chinese BERT saw in its own training.
_RESPELLINGS = {"\n": "¶§", "“": "“「", "”": "”」", "‘": "‘『", "’": "’』", "…": "….", "—": "—-"}
_RESPELLINGS |= {",": "，,", ";": "；;", ":": "：:", "?": "？?", "!": "！!", "(": "（(", ")": "）)"}


@dataclass(frozen=True)
class FloatEncoder:
    """`arrays` has the names of a `transformers.BertModel`, with token types folded into positions."""

    shape: EncoderShape
    tokenizer: str
    arrays: Mapping[str, np.ndarray]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "shape.json").write_text(json.dumps(asdict(self.shape)))
        (folder / "tokenizer.json").write_text(self.tokenizer, encoding="utf-8")
        np.savez(folder / "encoder.npz", allow_pickle=False, **self.arrays)

    @classmethod
    def load(cls, folder: Path) -> "FloatEncoder":
        """From `save`, or from shipped int8 weights, dequantised."""
        from .graph import read_graph

        graph = folder / "encoder.onnx"
        arrays = read_graph(graph.read_bytes()) if graph.exists() else dict(np.load(folder / "encoder.npz"))
        shape = EncoderShape(**json.loads((folder / "shape.json").read_text()))
        return cls(shape, (folder / "tokenizer.json").read_text(encoding="utf-8"), arrays)

    @classmethod
    def from_hub_files(cls, folder: Path, window: int, context: int) -> "FloatEncoder":
        from safetensors.numpy import load_file

        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if config["model_type"] not in _FAMILIES or config["hidden_act"] != "gelu":
            raise ValueError(
                f"The encoder is a {config['model_type']}; it must be one of {list(_FAMILIES)}, with GELU."
            )
        arrays = {}
        for name, array in load_file(folder / "model.safetensors").items():
            name = re.sub(r"^(ro)?berta?\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")
            if name.startswith(("embeddings.", "encoder.")) and not name.endswith("_ids"):
                arrays[name] = array.astype("float32")
        positions = arrays[POSITIONS][_FAMILIES[config["model_type"]] :][: window + 2]
        arrays[POSITIONS] = positions + arrays.pop("embeddings.token_type_embeddings.weight")[0]
        tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
        ids = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        start, end = next((ids[start], ids[end]) for start, end in _MARKERS if start in ids)
        sizes = (
            config[key]
            for key in ("hidden_size", "num_hidden_layers", "num_attention_heads", "layer_norm_eps")
        )
        shape = EncoderShape(*sizes, start, end, window, context)  # type: ignore[call-arg]
        return cls(shape, _adapted(tokenizer), arrays)

    def lowest(self, layers: int) -> "FloatEncoder":
        dropped = tuple(f"encoder.layer.{layer}." for layer in range(layers, self.shape.layers))
        arrays = {name: array for name, array in self.arrays.items() if not name.startswith(dropped)}
        return FloatEncoder(
            replace(self.shape, layers=min(layers, self.shape.layers)), self.tokenizer, arrays
        )

    def with_adapters(self, adapters: Mapping[str, np.ndarray]) -> "FloatEncoder":
        """Add `name:up @ name:down` to each adapted matrix. Other entries replace their arrays."""
        arrays = dict(self.arrays)
        for key in adapters:
            name, _, part = key.partition(":")
            array = adapters[key].astype("float32")
            if part == "up":
                arrays[name] = arrays[name] + array @ adapters[f"{name}:down"].astype("float32")
            elif not part:
                arrays[name] = array
        return replace(self, arrays=arrays)


def _adapted(tokenizer: dict) -> str:
    """The hub's tokenizer, for text that is already normalised and must never be cut short."""
    vocabulary = tokenizer["model"]["vocab"]
    pieces = set(vocabulary) if isinstance(vocabulary, dict) else {piece for piece, _ in vocabulary}
    steps: list[dict] = []
    for mark, spellings in _RESPELLINGS.items():
        spelling = next((spelling for spelling in spellings if spelling in pieces), mark)
        if spelling != mark:
            steps.append({"type": "Replace", "pattern": {"String": mark}, "content": spelling})
    own = tokenizer["normalizer"]
    if own and own["type"] == "BertNormalizer":
        steps.append({**own, "lowercase": "A" not in pieces})
    changes = {"normalizer": {"type": "Sequence", "normalizers": steps}, "post_processor": None}
    return json.dumps({**tokenizer, **changes, "truncation": None, "padding": None}, ensure_ascii=False)
