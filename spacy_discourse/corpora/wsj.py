"""A licence holder's copy of the Penn Discourse Treebank 2 or 3, in the split of Li, Kong and Zhou (2016)."""

import re
from collections.abc import Iterator
from pathlib import Path

from .base import Record, new_record
from .pdtb import layers
from .spacing import BLANK_LINE_OR_HEADING, Respaced

CORPUS = "pdtb"
_SPLITS = {"dev": range(0, 2), "train": range(2, 21), "test": range(21, 23)}
_NAME = re.compile(r"wsj_\d{4}")
_VERSION_2_FIELDS = 48
# For each field of a PDTB 3 line that is read, its place in a PDTB 2 line.
_PLACE_IN_VERSION_2 = {0: 0, 1: 3, 7: 9, 8: 11, 14: 22, 20: 32}


def read(annotations: Path, raw: Path) -> Iterator[Record]:
    """Each folder holds `wsj_NNNN` files at any depth. Sections 23 and 24 are in no split."""
    texts = _by_name(raw, ("",))
    for name, path in _by_name(annotations, ("", ".pipe")).items():
        split = next((split for split, sections in _SPLITS.items() if int(name[4:6]) in sections), None)
        if split is None:
            continue
        if name not in texts:
            raise ValueError(f"{raw} has no text for {path}.")
        # Offsets count bytes, the opening marker's among them.
        text = texts[name].read_bytes().decode("latin-1").replace(".START", " " * len(".START"))
        respaced = Respaced(text, BLANK_LINE_OR_HEADING, lang="en")
        lines = "\n".join(map(_as_version_3, path.read_text("latin-1").split("\n")))
        record = new_record(respaced.text, corpus=CORPUS, path=name, split=split, genre="news", lang="en")
        try:
            yield record | layers(lines, respaced)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None


def _by_name(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    paths = [p for p in sorted(folder.rglob("wsj_*")) if _NAME.fullmatch(p.stem) and p.suffix in suffixes]
    if not paths:
        raise FileNotFoundError(f"There is no file like wsj_0201{suffixes[-1]} under {folder}.")
    found = {path.stem: path for path in paths}
    if len(found) < len(paths):
        raise ValueError(
            f"{folder} holds an article twice. Name the annotations' folder and the texts' apart."
        )
    return found


def _as_version_3(line: str) -> str:
    fields = line.split("|")
    if len(fields) < _VERSION_2_FIELDS:
        return line
    places = (_PLACE_IN_VERSION_2.get(field) for field in range(max(_PLACE_IN_VERSION_2) + 1))
    return "|".join("" if place is None else fields[place] for place in places)
