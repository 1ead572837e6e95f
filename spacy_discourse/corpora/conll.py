"""The tab-separated format that SemEval-2016 and Universal Dependencies share."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Sentence(NamedTuple):
    """`rows` leaves out multiword tokens and empty nodes."""

    comments: dict[str, str]
    rows: list[list[str]]


def sentences(path: Path) -> Iterator[Sentence]:
    for block in re.split(r"\n\s*\n", path.read_text("utf-8-sig")):
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
        if rows:
            yield Sentence(dict(re.findall(r"^# (\w+) = (.*)", block, re.MULTILINE)), rows)
