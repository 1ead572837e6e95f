"""What every corpus reader shares: document ids, splits and the bare record."""

import hashlib

from ..results.record import Record


def digest(text: str) -> str:
    """A short stable hash. It stands in for file names and titles, which are source text too."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def split_by_hash(key: str) -> str:
    """A tenth of all keys go to dev and a tenth to test."""
    return {0: "dev", 1: "test"}.get(int(digest(key), 16) % 10, "train")


def new_record(
    text: str, *, corpus: str, path: str, split: str, genre: str, lang: str = "zh", date: str | None = None
) -> Record:
    """`path` is the file's POSIX path in its repository, plus `#key` if the file holds many documents."""
    meta = {"corpus": corpus, "document": digest(path), "split": split, "genre": genre}
    return {"version": 1, "lang": lang, "date": date, "text": text, "partial": [], "meta": meta}
