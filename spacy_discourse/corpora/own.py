"""The project's own labels. They are stored without other people's text, and joined with it here."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly

from .base import Record, digest

CORPUS = "own"


def without_text(record: Record) -> Record:
    """The form that is committed. Passages that we wrote keep their text."""
    if record["meta"].get("written"):
        return record
    stored = {key: value for key, value in record.items() if key != "text"}
    return {**stored, "meta": {**record["meta"], "checksum": digest(record["text"])}}


def with_text(folder: Path, documents: Iterable[Record]) -> Iterator[Record]:
    """Every record in the folder, with its text cut from the document that its `meta` points to."""
    texts = {(doc["meta"]["corpus"], doc["meta"]["document"]): doc["text"] for doc in documents}
    for path in sorted(folder.glob("*.jsonl")):
        for line, record in enumerate(srsly.read_jsonl(path), 1):
            meta = record["meta"]
            if not meta.get("written"):
                record["text"] = texts.get((meta["corpus"], meta["document"]), "")[slice(*meta["span"])]
                if digest(record["text"]) != meta["checksum"]:
                    raise ValueError(
                        f"{path}, line {line}: its text in {meta['corpus']} is missing or has changed"
                    )
            yield record
