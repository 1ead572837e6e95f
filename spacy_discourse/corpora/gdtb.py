"""GDTB: English PDTB relations converted from GUM's RST trees."""

import re
from collections.abc import Iterator
from pathlib import Path

from .base import Record, new_record
from .files import find
from .pdtb import layers
from .spacing import BLANK_LINE_OR_HEADING, Respaced

REPOSITORY = "amir-zeldes+gum"
_GENRES = {"bio": "encyclopaedia", "interview": "talk", "speech": "talk", "whow": "howto"}


def read(root: Path) -> Iterator[Record]:
    repository = root / REPOSITORY
    paths = find(repository, "rst/gdtb/pdtb/raw/00/*")
    splits = _splits((repository / "splits.md").read_text("utf-8"))
    for path in paths:
        respaced = Respaced(path.read_text("utf-8"), BLANK_LINE_OR_HEADING, lang="en")
        split, genre = splits[path.name], path.name.split("_")[1]
        record = new_record(
            respaced.text,
            corpus="gdtb-ood" if split == "test2" else "gdtb",
            path=path.relative_to(repository).as_posix(),
            split="test" if split == "test2" else split,
            genre=_GENRES.get(genre, genre),
            lang="en",
        )
        annotations = repository / "rst/gdtb/pdtb/gold/00" / path.name
        yield record | layers(annotations.read_text("utf-8"), respaced)


def _splits(listing: str) -> dict[str, str]:
    sections = (section.split() for section in re.split("^## ", listing, flags=re.MULTILINE)[1:])
    return {name: split for split, *names in sections for name in names}
