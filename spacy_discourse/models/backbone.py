"""The encoder and the clause tree, run once per text and shared by every component with the same weights."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from .encoder import OnnxEncoder, chosen_gpu
from .pieces import EncoderShape, PieceTokenizer
from .reading import Reading
from .tasks.structure import StructureTask
from .vectors import Vectors

FILES = ("encoder.onnx", "shape.json", "structure.npz", "tokenizer.json")
_SHARED: "WeakValueDictionary[tuple[str, int | None], Backbone]" = WeakValueDictionary()

# A text, its language, and its clauses if they are given.
Request = tuple[str, str, Sequence[Sequence[int]] | None]


class Backbone:
    """It never changes. Get one from `shared_backbone` or `read_backbone`."""

    def __init__(self, files: Mapping[str, bytes], key: str) -> None:
        self.files, self.key = dict(files), key
        self.shape = EncoderShape(**json.loads(files["shape.json"]))
        self.tokenizer = PieceTokenizer(files["tokenizer.json"].decode())
        self.encoder = OnnxEncoder(files["encoder.onnx"], self.shape, chosen_gpu())
        self.structure = StructureTask.from_bytes(files["structure.npz"])
        # The last batch's readings, by text and language, and whether their clauses were given.
        self._kept: dict[tuple[str, str], tuple[Reading, bool]] = {}

    def read(self, text: str, lang: str, clauses: Sequence[Sequence[int]] | None = None) -> Reading:
        return self.read_all([(text, lang, clauses)])[0]

    def read_all(self, requests: Sequence[Request]) -> list[Reading]:
        """Components take the same batch one after another, so keeping the last is enough."""
        found = [self._recall(*request) for request in requests]
        if all(found):
            return list(filter(None, found))
        self._kept = {}  # frees their vectors before the next are made
        readings = [
            reading or Reading(text, lang, self.tokenizer, clauses)
            for reading, (text, lang, clauses) in zip(found, requests, strict=True)
        ]
        self._encode([new for new, old in zip(readings, found, strict=True) if not old])
        self._kept = {
            (text, lang): (reading, clauses is not None)
            for reading, (text, lang, clauses) in zip(readings, requests, strict=True)
        }
        return readings

    def _recall(self, text: str, lang: str, clauses: Sequence[Sequence[int]] | None) -> Reading | None:
        if not (kept := self._kept.get((text, lang))):
            return None
        reading, were_given = kept
        fits = not were_given if clauses is None else list(map(list, clauses)) == reading.source_clauses
        return reading if fits else None

    def _encode(self, readings: list[Reading]) -> None:
        encoded = self.encoder.encode_all([reading.pieces.ids for reading in readings])
        for reading, pieces in zip(readings, encoded, strict=True):
            reading.vectors = Vectors(pieces)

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
    place = key, chosen_gpu()
    return _SHARED.get(place) or _SHARED.setdefault(place, Backbone(files, key))


# Spares each further component from reading and hashing the same files.
_BY_FILES: "WeakValueDictionary[tuple[object, ...], Backbone]" = WeakValueDictionary()


def read_backbone(folder: Path) -> Backbone:
    stamp = (folder.resolve(), chosen_gpu(), *((folder / name).stat().st_mtime_ns for name in FILES))
    if (backbone := _BY_FILES.get(stamp)) is None:
        backbone = _BY_FILES[stamp] = shared_backbone({name: (folder / name).read_bytes() for name in FILES})
    return backbone
