"""Relations and event order in the record's form."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..results.labels import ROLES
from .spacing import Span

Entry = dict[str, Any]


def roles(sense: str, *, usual_order: bool) -> Entry:
    """The `roles` field of a one-sided sense, and no field for any other."""
    if sense not in ROLES:
        return {}
    return {"roles": list(ROLES[sense] if usual_order else reversed(ROLES[sense]))}


def in_text_order(relations: Iterable[Entry]) -> list[Entry]:
    return sorted(relations, key=lambda relation: (relation["arg2"], relation["arg1"]))


def is_empty(span: Span) -> bool:
    return span[0] >= span[1]


def reduced_order(pairs: Iterable[tuple[int, str, int]]) -> list[list[int | str]]:
    """Each pair once, without the `before` pairs that others imply or contradict."""
    distinct = {(min(i, j), kind, max(i, j)) if kind == "overlap" else (i, kind, j) for i, kind, j in pairs}
    later: dict[int, set[int]] = defaultdict(set)
    for i, kind, j in distinct:
        if kind == "before":
            later[i].add(j)

    def reachable(starts: set[int]) -> set[int]:
        seen: set[int] = set()
        while starts:
            seen |= starts
            starts = {j for i in starts for j in later[i]} - seen
        return seen

    def is_kept(i: int, kind: str, j: int) -> bool:
        if i in reachable({j}):
            return False
        return j not in reachable({i} if kind == "overlap" else later[i] - {j})

    return [list(pair) for pair in sorted(distinct) if is_kept(*pair)]
