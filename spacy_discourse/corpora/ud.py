"""UD Chinese GSDSimp, for its word boundaries. All of it is test data."""

from collections.abc import Iterator
from pathlib import Path

from .base import Record, new_record
from .conll import sentences
from .files import find
from .spacing import locate

REPOSITORY = "UniversalDependencies+UD_Chinese-GSDSimp"


def read(root: Path) -> Iterator[Record]:
    for path in find(root / REPOSITORY, "*.conllu"):
        for comments, rows in sentences(path):
            text, key = comments["text"], f"{path.name}#{comments['sent_id']}"
            record = new_record(text, corpus="ud", path=key, split="test", genre="encyclopaedia")
            yield record | {"words": locate(text, (row[1] for row in rows))}
