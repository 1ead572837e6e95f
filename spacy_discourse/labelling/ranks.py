"""Event order, written as each event's place on a line, so that it cannot hold a cycle."""

import math
import re
from typing import NamedTuple

from .passage import NotationError

RANK = r"\?|\d+(?:\.\d+)?(?:[-~]\d+(?:\.\d+)?)?"


class Rank(NamedTuple):
    """The event lasts from `low` to `high`, or, if `vague`, falls somewhere between them."""

    low: float
    high: float
    vague: bool


def read_rank(written: str) -> Rank:
    if written == "?":
        return Rank(-math.inf, math.inf, True)
    ends = [float(number) for number in re.split("[-~]", written)]
    if ends[0] > ends[-1]:
        raise NotationError(f"the rank {written} ends before it starts")
    return Rank(ends[0], ends[-1], "~" in written)


def compare(a: Rank, b: Rank) -> str:
    if a.high < b.low:
        return "before"
    if b.high < a.low:
        return "after"
    if a.vague and b.vague:
        return "unknown"
    inner, outer = (a, b) if a.vague else (b, a)
    return "overlap" if not inner.vague or outer.low <= inner.low <= inner.high <= outer.high else "unknown"
