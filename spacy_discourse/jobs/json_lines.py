"""The objects of a JSONL file, our own output included."""

import json
from collections.abc import Iterable, Iterator
from math import isfinite
from typing import Any

from .columns import find_columns
from .items import JobError
from .options import Options


def read_json_lines(
    lines: Iterable[str], options: Options
) -> Iterator[tuple[int, dict[str, Any] | JobError]]:
    """Each object's line, with its values by role or with its fault."""
    for number, line in enumerate(lines, 1):
        # Files that were joined keep their byte-order marks.
        line = line.lstrip("\ufeff").strip()
        if number == 1 and line in ("[", "{", "[{"):
            raise JobError("this is JSON over several lines. JSONL has one whole object on each line.")
        if line:
            try:
                yield number, _values(line, options)
            except JobError as error:
                yield number, error


def _values(line: str, options: Options) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise JobError(f"this is not valid JSON ({cause}).") from None
    if not isinstance(record, dict):
        raise JobError('a line of JSONL is one object, such as {"text": "…"}.')
    keys = list(record)
    found = {role: keys[index] for role, index in find_columns(keys, options).items()}
    values = {role: record[key] for role, key in found.items()}
    if not isinstance(values["text"], str):
        raise JobError(f"{found['text']!r} must be a string, not {json.dumps(values['text'])[:30]}.")
    key = values.get("id")
    if isinstance(key, list | dict) or isinstance(key, float) and not isfinite(key):
        raise JobError(f"{found['id']!r} must be a string or a number, not {json.dumps(key)[:30]}.")
    if "version" in record and "clauses" in record:
        if options.lang and record.get("lang", options.lang) != options.lang:
            raise JobError(f"the record's language is {record['lang']!r}, and --lang is {options.lang}.")
        if type(record.get("offset")) is int:
            values["offset"] = record["offset"]
    return values
