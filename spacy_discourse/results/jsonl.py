"""Files of records, one per line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from .record import Record, RecordError, check_record


def read_records(path: Path) -> Iterator[Record]:
    """The records of a file or folder. A faulty one is refused with its file, line and reason."""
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


def write_records(path: Path, records: Iterable[Record]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records
        )
