"""Records from JSONL files, as spaCy examples. The stock reader would drop the labels on `doc._`."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..pipeline.loading import blank
from ..results.extensions import attach
from ..results.record import Record, RecordError, check_record


def read_records(path: Path) -> Iterator[Record]:
    """The records of a file, or of a folder's files. A faulty one is refused with its file, line and reason."""
    for file in jsonl_files(path):
        with file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    try:
                        check_record(record := json.loads(line))
                    except ValueError as error:
                        raise RecordError(f"{file}, line {number}: {error}") from None
                    yield record


def jsonl_files(path: Path) -> list[Path]:
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    if not files or not files[0].exists():
        raise FileNotFoundError(f"There is no JSONL file at {path}.")
    return files


@registry.readers("spacy_discourse.Records.v1")
def create_reader(paths: list, repeats: dict | None = None) -> Callable[[Language], Iterator[Example]]:
    """`paths` are files or folders. `repeats` says how often an epoch holds a file, by its stem; `*` is the rest."""
    times = {"*": 1, **(repeats or {})}

    def read(nlp: Language) -> Iterator[Example]:
        for file in (file for path in paths for file in jsonl_files(Path(path))):
            if count := times.get(file.stem, times["*"]):
                yield from _examples(file, file.stat().st_mtime_ns, nlp) * count

    return read


@cache
def _examples(file: Path, modified: int, nlp: Language) -> list[Example]:
    """Cached, because `spacy train` reads each corpus several times and the trainer knows a Doc by identity."""
    examples = []
    for record in read_records(file):
        lang = record.get("lang", nlp.lang)
        predicted = (nlp if lang == nlp.lang else _other_language(lang)).make_doc(record["text"])
        reference = predicted.copy()
        attach(predicted, {"date": record.get("date")})
        attach(reference, record)
        examples.append(Example(predicted, reference))
    return examples


_other_language = cache(blank)
