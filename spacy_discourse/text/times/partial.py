"""Expressions that leave out their year, month, week or day: 3月, 15日, 周四, 下午4点."""

import re
from contextlib import suppress
from datetime import timedelta

from .context import Context, unresolved
from .grammar import FRAMES, Expression
from .landmarks import dates_report
from .narrowing import is_late, is_night, narrow
from .periods import Grain, Period
from .tense import FUTURE, LIKELY_FUTURE, PAST, PLANNED, UNMARKED

_REPORTING = re.compile("说|称|表示|宣布|报道|电|讯|获悉|证实|告诉|通报")
# A time this far behind the last one has wrapped round: 12月…1月, 30日…2日, 23时…2时.
_WRAPPED = {Grain.YEAR: timedelta(250), Grain.MONTH: timedelta(20), Grain.DAY: timedelta(hours=16)}
_RECENT_PAST = timedelta(365)
_NEXT_WEEKS = timedelta(21)
_NEWS_DAYS = timedelta(3)
# Only a sure cue sends a time that has just passed a whole year or month ahead.
_RECENT = {Grain.YEAR: timedelta(31), Grain.MONTH: timedelta(7)}
# With no cue, a text is likelier to tell of the past: a day ahead counts as this many behind.
_FUTURE_COST = 3
_DAWN = ("凌晨", "清晨", "早晨", "早上", "一早")
_SOON = timedelta(hours=6)


def resolve_partial(context: Context, expression: Expression, range_start: Period | None) -> Period:
    parts = expression.parts
    frame = FRAMES[parts[0].kind]
    if range_start:
        options = _options(context, range_start, expression, (0, 1))
        return next((option for option in options if option.end > range_start.start), None) or unresolved()
    if frame == Grain.DAY:
        day = context.then(frame, expression, same=True)
        return _after(context, _past_midnight(context, day, expression), expression)
    if context.is_off_calendar and context.tense(expression) < LIKELY_FUTURE:
        unresolved()
    last = context.last.last if context.last and context.last.last.grain >= frame else None
    if (
        last
        and last.grain == Grain.YEAR
        and context.previous
        and dates_report(context.text, context.previous, expression)
    ):
        return _after(context, last.shift(1), expression)
    if not context.today:
        return _after(context, last or unresolved(), expression)
    dated = None
    with suppress(ValueError):
        dated = _near_today(context, context.today, expression)
    if last and _follows(context, last, context.today, dated, expression):
        followed = _after(context, last, expression)
        if not dated or _is_credible(context, followed, last, context.today, expression):
            return followed
    return dated or unresolved()


def _past_midnight(context: Context, day: Period, expression: Expression) -> Period:
    """The morning after an evening is the next day's, unless it has passed and that day is still to come."""
    is_evening = day.start.hour >= 18 if day.grain == Grain.MINUTE else is_night(context.daypart)
    if not is_evening or expression.parts[0].match[0] not in _DAWN:
        return day
    morrow = day.at(Grain.DAY).shift(1)
    is_early = context.today and morrow.start == context.today.end and context.tense(expression) == PAST
    return day if is_early else morrow


def _is_credible(
    context: Context, followed: Period, last: Period, today: Period, expression: Expression
) -> bool:
    """Whether going on from the last time suits the tense, and the way that news leaves its background."""
    tense, is_apart = context.tense(expression), context.is_apart(expression)
    if followed.end <= today.start and tense >= LIKELY_FUTURE:
        is_recent = context.is_aside or today.start - last.start < _RECENT_PAST
        return not (is_apart and (is_recent or tense == FUTURE))
    if followed.start >= today.end and tense == PAST:
        return False
    if context.is_aside and is_apart and last.start.year != today.start.year:
        assert context.previous
        is_bare = last.grain == Grain.YEAR or context.previous.parts[-1].kind == "same_period"
        return not is_bare and followed.end > last.start
    return True


def _follows(
    context: Context, last: Period, today: Period, dated: Period | None, expression: Expression
) -> bool:
    """Whether a partial time goes on from the last one rather than from the document's date."""
    assert context.previous
    frame = FRAMES[expression.parts[0].kind]
    is_apart = context.is_apart(expression)
    if frame == Grain.WEEK:
        if context.continues_plan(expression) and last.start - today.start < _NEXT_WEEKS:
            return True
        return not is_apart and (context.is_week_named or expression.start - context.previous.end <= 1)
    is_new_paragraph = "\n" in context.text[context.previous.end : expression.start]
    if dated and dated.grain >= Grain.DAY and abs(dated.start - today.start) <= _NEWS_DAYS:
        is_reported = _REPORTING.search(context.text, expression.end, expression.end + 6)
        if is_new_paragraph or is_reported or context.text.endswith(("截至", "截止"), 0, expression.start):
            return False
    if last.at(frame) == today.at(frame):
        is_past = context.tense(expression) == PAST
        names_frame = any(part.rank == frame for part in context.previous.parts)
        return not is_past and (last.start > today.start or (names_frame and not is_apart))
    return last.grain > Grain.YEAR or not is_new_paragraph


def _after(context: Context, last: Period, expression: Expression) -> Period:
    frame = FRAMES[expression.parts[0].kind]
    period = (_options(context, last, expression, (0,)) or unresolved())[0]
    if (
        frame == Grain.WEEK
        and context.today
        and period.end <= context.today.start < last.start
        and context.continues_plan(expression)
    ):
        return (_options(context, last, expression, (1,)) or unresolved())[0]
    if frame in _WRAPPED and period.grain > frame and last.start - period.start > _WRAPPED[frame]:
        for later in _options(context, last, expression, (1,)):
            if not context.today or later.start < context.today.end or last.start > context.today.end:
                return later
    return period


def _near_today(context: Context, today: Period, expression: Expression) -> Period:
    options = _options(context, today, expression, (-1, 0, 1))
    past = [option for option in options if option.start < today.end][-1:]
    future = [option for option in options if option.end > today.start][:1]
    tense = context.tense(expression)
    recent = _RECENT.get(FRAMES[expression.parts[0].kind])
    if tense in (LIKELY_FUTURE, PLANNED) and past and future and recent:
        behind, ahead = today.start - past[0].end, future[0].start - today.end
        # A weak cue does not outweigh a nearer date in the past.
        if behind < recent or (tense == LIKELY_FUTURE and behind < ahead):
            tense = UNMARKED
    allowed = {PAST: past, UNMARKED: past + future}.get(tense, future)
    return min(
        allowed or options,
        key=lambda option: max(today.start - option.end, _FUTURE_COST * (option.start - today.end)),
    )


def _options(context: Context, near: Period, expression: Expression, shifts: tuple[int, ...]) -> list[Period]:
    """The expression's readings in the frames around `near`."""
    frame = near.at(FRAMES[expression.parts[0].kind])
    daypart = _running_daypart(context, near, expression)
    options = []
    for shift in shifts:
        with suppress(ValueError):
            option = narrow(frame.shift(shift), expression.parts)
            if daypart:
                alike = narrow(frame.shift(shift), expression.parts, daypart)
                if near.grain < Grain.MINUTE or timedelta(0) <= alike.start - near.start <= _SOON:
                    option = alike
            options.append(option)
    return options


def _running_daypart(context: Context, near: Period, expression: Expression) -> str:
    """4点 just after 下午3点 is in the afternoon too."""
    first = expression.parts[0]
    if first.rank != Grain.MINUTE:
        return ""
    if near.grain == Grain.MINUTE and near.start.hour < 12:
        return "上午"
    if is_late(context.daypart) or context.daypart == "凌晨":
        return context.daypart
    return "下午" if near.grain == Grain.MINUTE and "点" in first.match[0] else ""
