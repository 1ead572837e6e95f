"""From text to time mentions: datelines, ranges and the order of the steps."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from .anchored import resolve_anchored
from .context import Context
from .grammar import FRAMES, RANGE_LINK, Expression, find_expressions
from .lookalikes import is_frequency, trim
from .numerals import DIGITS
from .partial import resolve_partial
from .periods import Grain, Period

# Normalisation drops the space after 电, so the words that start with it are ruled out instead.
_DATELINE_END = re.compile("[专快]?电(?![影视话力子脑台梯动器网信池路报厂站商气缆线])|讯(?![问息])|消息[,:(]")
_BARE_NUMBER = re.compile(f"[{DIGITS}十]+")
_DATELINE_REACH = 200
_SAME_STORY = timedelta(31)


class TimeMention(NamedTuple):
    start: int
    end: int
    value: str | None


def find_times(text: str, document_date: date | None = None) -> list[TimeMention]:
    """The times in normalised Chinese text, in order. A dateline stands in for a missing `document_date`."""
    stretches = list(_find_stretches(text))
    if document_date:
        today: Period | None = Period.day(document_date.year, document_date.month, document_date.day)
    else:
        today = _dateline(text, [stretch[0] for stretch in stretches])
    context = Context(text, today)
    mentions = []
    for first, *rest in stretches:
        period = _resolve(context, first)
        for last in rest:
            period = _through(period, _resolve(context, last, period))
            context.remember_range(period)
        mentions.append(TimeMention(first.start, (first, *rest)[-1].end, period.value if period else None))
    return mentions


def _find_stretches(text: str) -> Iterator[list[Expression]]:
    """Single expressions, and the two ends of a range or of a list like 7、8月."""
    found = list(find_expressions(text))
    index = 0
    while index < len(found):
        first, following = found[index], index + 1
        while following < len(found) and _is_listed(found[following - 1], found[following], text):
            following += 1
        if following == index + 1 < len(found) and RANGE_LINK.fullmatch(
            text, first.end, found[following].start
        ):
            following += 1
        last = trim(found[following - 1], text) if following > index + 1 else None
        single = trim(first, text)
        # The 3 of 3至5日内 is a time only if the 5日 is.
        if (
            not last
            and _BARE_NUMBER.fullmatch(text, first.start, first.end)
            and first.parts[0].kind != "festival"
        ):
            single = None
        index = following if single and last else index + 1
        if single and not is_frequency(single, text):
            yield [single, last] if last else [single]


def _is_listed(item: Expression, following: Expression, text: str) -> bool:
    is_next = following.start == item.end + 1 and text[item.end] == "、"
    return is_next and bool(_BARE_NUMBER.fullmatch(item.parts[-1].match[0]))


def _resolve(context: Context, expression: Expression, range_start: Period | None = None) -> Period | None:
    kind = expression.parts[0].kind
    if kind == "recent":
        return None
    if not range_start:
        context.leave_background(expression)
    period = None
    with suppress(ValueError):
        if kind in FRAMES:
            period = resolve_partial(context, expression, range_start)
        else:
            period = resolve_anchored(context, expression)
    context.remember(expression, period)
    return period


def _through(first: Period | None, last: Period | None) -> Period | None:
    return first.through(last) if first and last and last.end > first.start else None


def _dateline(text: str, expressions: list[Expression]) -> Period | None:
    """A dateline without a year takes it from a full date in the text that lies within a month of it."""
    for expression in expressions:
        if expression.start > _DATELINE_REACH:
            break
        if expression.parts[-1].rank != Grain.DAY or not _DATELINE_END.match(text, expression.end):
            continue
        if day := _resolve(Context(text, None), expression):
            return day
        for other in expressions:
            known = _resolve(Context(text, None), other)
            if known and known.grain >= Grain.MONTH:
                day = _resolve(Context(text, known.at(Grain.DAY)), expression)
                if day and abs(day.start - known.start) <= _SAME_STORY:
                    return day
        break
    return None
