"""The encoder and the clause tree, run once per text and shared by every component with the same weights."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from .encoder import OnnxEncoder
from .pieces import EncoderShape, PieceTokenizer
from .reading import Reading
from .tasks.structure import StructureTask
from .vectors import Vectors

FILES = ("encoder.onnx", "shape.json", "structure.npz", "tokenizer.json")
_SHARED: "WeakValueDictionary[str, Backbone]" = WeakValueDictionary()


class Backbone:
    """It never changes. Get one from `shared_backbone` or `read_backbone`."""

    def __init__(self, files: Mapping[str, bytes], key: str) -> None:
        self.files, self.key = dict(files), key
        self.shape = EncoderShape(**json.loads(files["shape.json"]))
        self.tokenizer = PieceTokenizer(files["tokenizer.json"].decode())
        self.encoder = OnnxEncoder(files["encoder.onnx"], self.shape)
        self.structure = StructureTask.from_bytes(files["structure.npz"])
        self._last: tuple[bool, Reading] | None = None

    def read(self, text: str, lang: str, clauses: Sequence[Sequence[int]] | None = None) -> Reading:
        """Components take one Doc at a time, so keeping the last reading is enough."""
        if last := self._last:
            were_given, reading = last
            if (reading.source, reading.lang) == (text, lang) and (
                not were_given if clauses is None else list(map(list, clauses)) == reading.source_clauses
            ):
                return reading
        self._last = last = reading = None  # type: ignore[assignment]  # frees its vectors before the next are made
        reading = Reading(text, lang, self.tokenizer, clauses)
        reading.vectors = Vectors(self.encoder(reading.pieces.ids))
        self._last = (clauses is not None, reading)
        return reading

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).write_bytes(content)

    def __reduce__(self) -> tuple[object, tuple[dict[str, bytes]]]:
        return shared_backbone, (self.files,)


def shared_backbone(files: Mapping[str, bytes]) -> Backbone:
    digest = hashlib.sha256()
    for name in FILES:
        digest.update(files[name])
    key = digest.hexdigest()[:16]
    return _SHARED.get(key) or _SHARED.setdefault(key, Backbone(files, key))


# Spares each further component from reading and hashing the same files.
_BY_FILES: "WeakValueDictionary[tuple[object, ...], Backbone]" = WeakValueDictionary()


def read_backbone(folder: Path) -> Backbone:
    stamp = (folder.resolve(), *((folder / name).stat().st_mtime_ns for name in FILES))
    if (backbone := _BY_FILES.get(stamp)) is None:
        backbone = _BY_FILES[stamp] = shared_backbone({name: (folder / name).read_bytes() for name in FILES})
    return backbone
