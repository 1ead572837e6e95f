"""What a time can be counted from: the document's date and the times already read."""

import re
from dataclasses import dataclass
from typing import NoReturn

from .grammar import Expression
from .periods import Grain, Period
from .tense import tense_around

_SENTENCE_END = re.compile("[。!?\n]")


def unresolved() -> NoReturn:
    """Like an impossible date, a time with nothing to count from is a ValueError, and gets no value."""
    raise ValueError("nothing to count from")


def _names_day(expression: Expression) -> bool:
    return any(part.rank == Grain.DAY for part in expression.parts)


@dataclass
class Context:
    text: str
    today: Period | None
    previous: Expression | None = None
    last: Period | None = None
    last_day: Period | None = None
    last_within_year: Period | None = None
    daypart: str = ""

    def remember(self, expression: Expression, period: Period | None) -> None:
        dayparts = [part.match[0] for part in expression.parts if part.kind == "daypart"]
        if dayparts or expression.parts[0].rank <= Grain.DAY:
            self.daypart = dayparts[-1] if dayparts else ""
        self.previous, self.last = expression, period
        if period and period.grain > Grain.YEAR:
            self.last_within_year = period
        if period and period.last.grain >= Grain.DAY:
            self.last_day = period.last
        elif not period and _names_day(expression):
            self.last_day = None

    def now(self) -> Period:
        return self.today or unresolved()

    def then(self, grain: Grain, expression: Expression, same: bool = False) -> Period:
        """The last time, if it is as fine as `grain`, or the document's date before any.

        当天 and clock times (`same`) look past a coarser time in an earlier sentence.
        """
        last = self.last.last if self.last else None
        if last and last.grain >= grain:
            return last
        if same and grain == Grain.DAY and self.previous and self.is_apart(expression):
            is_lost = not last and _names_day(self.previous)
            return unresolved() if is_lost else self.last_day or self.now()
        return self.now() if not self.previous and grain != Grain.MINUTE else unresolved()

    def is_apart(self, expression: Expression) -> bool:
        """Whether no other time precedes this one in its sentence."""
        return not self.previous or bool(_SENTENCE_END.search(self.text, self.previous.end, expression.start))

    def tense(self, expression: Expression) -> int:
        return tense_around(self.text, expression.start, expression.end)
