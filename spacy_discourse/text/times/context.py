"""What a time can be counted from: the document's date and the times already read."""

import re
from dataclasses import dataclass
from typing import NoReturn

from .grammar import FRAMES, Expression
from .landmarks import dates_event, event_before, is_background, is_founding, is_in_tale
from .periods import Grain, Period
from .tense import LIKELY_FUTURE, PAST, PAST_CUE, tense_around

_SENTENCE_END = re.compile("[。!?\n]")

_COMPARED = re.compile("[比较]于?$")
_FROM_TODAY = ("deictic", "stepped", "both")
_PLAN_REACH = 30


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
    last_past_day: Period | None = None
    # Whether the last time was counted from today. News soon leaves such an aside.
    is_aside: bool = False
    daypart: str = ""
    # Whether the weekdays since 下周 are of that week.
    is_week_named: bool = False
    # Whether the story is in a year that has no value: 康熙二十三年.
    is_off_calendar: bool = False
    # While the last time is only background, the `previous`, `last` and `is_aside` from before it.
    story: tuple[Expression | None, Period | None, bool] | None = None

    def remember(self, expression: Expression, period: Period | None) -> None:
        """A time that is only compared with, and some hours that cannot be counted, move nothing."""
        first = expression.parts[0]
        if _COMPARED.search(self.text, max(0, expression.start - 2), expression.start) and self.previous:
            return
        if not period and first.kind == "offset" and first.rank == Grain.MINUTE:
            return
        if period and is_background(self.text, expression, period, self.today):
            self.story = self.story or (self.previous, self.last, self.is_aside)
        else:
            self.story = None
        if FRAMES.get(first.kind, Grain.YEAR) < Grain.WEEK:
            self.is_week_named = first.kind == "stepped" and first.rank == Grain.WEEK
        if period or first.kind == "era":
            self.is_off_calendar = not period and not is_founding(self.text, expression)
        if first.kind not in FRAMES and first.kind != "anaphoric":
            self.is_aside = first.kind in _FROM_TODAY or (
                first.kind == "offset" and first.match["side"] == "前"
            )
        dayparts = [part.match[0] for part in expression.parts if part.kind == "daypart"]
        if dayparts or expression.parts[0].rank <= Grain.DAY:
            self.daypart = dayparts[-1] if dayparts else ""
        self.previous, self.last = expression, period
        if period and period.grain > Grain.YEAR:
            self.last_within_year = period
        if period and period.last.grain >= Grain.DAY:
            self.last_day = period.last
            if self.today and period.start < self.today.end:
                self.last_past_day = period.last
        elif not period and _names_day(expression):
            self.last_day = None

    def remember_range(self, period: Period | None) -> None:
        self.last = period
        if period and period.grain > Grain.YEAR:
            self.last_within_year = period

    def leave_background(self, expression: Expression) -> None:
        """A date without its year goes on from the story. 次年 still counts from the background."""
        kind = expression.parts[0].kind
        if not (self.story and self.last) or (kind != "edge" and FRAMES.get(kind) != Grain.YEAR):
            return
        if self.last.grain > Grain.YEAR or self.is_apart(expression):
            (self.previous, self.last, self.is_aside), self.story = self.story, None

    def now(self) -> Period:
        return self.today or unresolved()

    def then(self, grain: Grain, expression: Expression, same: bool = False) -> Period:
        """The last time, if it is as fine as `grain`, or the document's date before any.

        当天 and clock times (`same`) look past a coarser time in an earlier sentence.
        """
        last = self.last.last if self.last else None
        event = None if expression.parts[0].kind in FRAMES else event_before(self.text, expression)
        if event and not (self.previous and dates_event(self.text, self.previous, event)):
            unresolved()
        if self.is_off_calendar or (not self.previous and is_in_tale(self.text, expression)):
            unresolved()
        if same and grain == Grain.DAY and self._has_left_the_future(expression):
            return self.last_past_day or self.now()
        if last and last.grain >= grain:
            return last
        if same and grain == Grain.DAY and self.previous and self.is_apart(expression):
            is_lost = not last and _names_day(self.previous)
            return unresolved() if is_lost else self.last_day or self.now()
        return self.now() if not self.previous and grain != Grain.MINUTE else unresolved()

    def _has_left_the_future(self, expression: Expression) -> bool:
        """After a day to come, a new sentence that tells of no plan is back with what has happened."""
        is_ahead = self.today and self.last_day and self.last_day.start >= self.today.end
        is_report = self.is_apart(expression) and self.tense(expression) < LIKELY_FUTURE
        is_timed = any(part.rank == Grain.MINUTE for part in expression.parts)
        return bool(is_ahead and is_report and not is_timed and not self.continues_plan(expression))

    def continues_plan(self, expression: Expression) -> bool:
        """Whether a bare day or hour closely follows a time to come, with nothing told as past in between."""
        if not (self.previous and self.last and self.today) or self.last.start < self.today.end:
            return False
        return (
            expression.parts[0].kind in FRAMES
            and expression.start - self.previous.end <= _PLAN_REACH
            and len(_SENTENCE_END.findall(self.text, self.previous.end, expression.start)) <= 1
            and not PAST_CUE.search(self.text, self.previous.end, expression.start)
            and self.tense(expression) != PAST
        )

    def is_apart(self, expression: Expression) -> bool:
        """Whether no other time precedes this one in its sentence."""
        return not self.previous or bool(_SENTENCE_END.search(self.text, self.previous.end, expression.start))

    def tense(self, expression: Expression) -> int:
        return tense_around(self.text, expression.start, expression.end)
