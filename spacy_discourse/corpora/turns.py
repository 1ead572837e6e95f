"""Mixing groups of unequal size evenly."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def in_turns(items: Iterable[T], group: Callable[[T], object]) -> list[T]:
    """Every group's first item, then every group's second, and so on."""
    seen: Counter[object] = Counter()

    def turn(item: T) -> int:
        seen[group(item)] += 1
        return seen[group(item)]

    return sorted(items, key=turn)
