"""Expressions whose first part says where to start: 2024年3月, 昨天下午, 次日, 三年前."""

import re

from .context import Context
from .grammar import ANAPHORIC, DEICTIC, UNITS, Expression, Part
from .narrowing import narrow
from .numerals import to_number
from .periods import Grain, Period
from .tense import LIKELY_FUTURE

_STEPS = {"上上": -2, "上": -1, "本": 0, "这": 0, "下": 1, "下下": 2}
_CLIPPED_STEPS = {"前": -2, "昨": -1, "今": 0, "明": 1, "当": 0, "那": 0, "次": 1, "翌": 1}
_VAGUE_COUNT = re.compile("[几数万]|[一二两三四五六七八九]{2}")


def resolve_anchored(context: Context, expression: Expression) -> Period:
    first, *rest = expression.parts
    return _refine(context, _open(context, first, expression), rest)


def _open(context: Context, part: Part, expression: Expression) -> Period:
    """The period that a self-contained first part names."""
    kind, match = part
    if kind == "numeric":
        return Period.day(int(match["year"]), int(match["month"]), int(match["day"]))
    if kind in ("year", "era", "short_year"):
        return Period.year(_year(context, part))
    if kind in ("century", "decade"):
        return _years(context, part)
    if kind == "deictic":
        grain, steps = DEICTIC[match["word"]]
        # A report compares with the year before the one that it is about.
        if match["word"] in ("上年", "本年") and context.last and (steps or not context.today):
            return context.last.last.at(grain).shift(steps)
        return context.now().at(grain).shift(steps)
    if kind == "anaphoric":
        grain, steps = ANAPHORIC[match["word"]]
        return context.then(grain, expression, same=not steps).at(grain).shift(steps)
    if kind == "clipped":
        if context.text.startswith(tuple("春夏秋冬"), match.end()):
            return context.now().at(Grain.YEAR)
        is_deictic = match["word"] in "前昨今明"
        day = context.now() if is_deictic else context.then(Grain.DAY, expression, same=True).at(Grain.DAY)
        return day.shift(_CLIPPED_STEPS[match["word"]])
    grain = Grain(int(part.rank))
    if kind == "stepped":
        return context.now().at(grain).shift(_STEPS[match["step"]])
    if kind == "edge":
        is_local = not context.today or not context.is_apart(expression)
        return (context.then(grain, expression) if is_local else context.now()).at(grain)
    return _offset(context, match, expression)


def _refine(context: Context, period: Period, parts: list[Part]) -> Period:
    kind = parts[0].kind if parts else ""
    if kind == "decade":
        start = period.start.year + to_number(parts[0].match["number"]) % 100
        return Period.year(start).through(Period.year(start + 9))
    if kind in ("deictic", "same_period"):
        model = context.now() if kind == "deictic" else context.last_within_year
        if model:
            period = model.years_later(period.start.year - model.start.year)
    return narrow(period, parts)


def _year(context: Context, part: Part) -> int:
    numeral = part.match["number"]
    number = to_number(numeral)
    era = part.match["era"] if part.kind == "era" else ""
    if era.endswith("前"):
        raise ValueError("before the common era")
    if era.endswith("民国"):
        return 1911 + number
    if part.kind != "short_year":
        return number
    if re.search("[十百千元]", numeral) or len(numeral) == 1:
        raise ValueError("a year of some reign")
    if number >= 100:
        # Taiwan's documents leave out 民国.
        near = context.today or context.last
        return 1911 + number if near and abs(1911 + number - near.start.year) <= 10 else number
    return _in_century(context, number)


def _in_century(context: Context, two_digits: int) -> int:
    """A text dated today looks back further than ahead; from another time in it, both ways alike."""
    latest = (context.today or context.last or context.now()).start.year + (10 if context.today else 50)
    return latest - (latest - two_digits) % 100


def _years(context: Context, part: Part) -> Period:
    kind, match = part
    if kind == "decade":
        number = to_number(match["number"])
        start, length = number if number >= 100 else _in_century(context, number), 10
    elif match["bce"]:
        raise ValueError("before the common era")
    elif match["step"]:
        start, length = (context.now().start.year // 100 + _STEPS[match["step"]]) * 100, 100
    else:
        start, length = (to_number(match["number"]) - 1) * 100, 100
    return Period.year(max(start, 1)).through(Period.year(start + length - 1))


def _offset(context: Context, match: re.Match[str], expression: Expression) -> Period:
    if match["about"] or match["more"] or match["rest"] == "多" or _VAGUE_COUNT.search(match["count"]):
        raise ValueError("too vague to count")
    grain = UNITS[match["unit"]]
    count = (
        0.5
        if match["count"] == "半"
        else to_number(match["count"]) + bool(match["half"] or match["rest"]) / 2
    )
    if match["unit"] in ("小时", "钟头"):
        count *= 60
    elif count % 1:
        grain, factor = {Grain.YEAR: (Grain.MONTH, 12), Grain.MONTH: (Grain.DAY, 30)}.get(grain, (grain, 1))
        count *= factor
    is_ago = match["side"] == "前"
    from_today = is_ago or context.tense(expression) >= LIKELY_FUTURE
    if context.today and grain != Grain.MINUTE and from_today and (is_ago or context.is_apart(expression)):
        anchor = context.today
    else:
        anchor = context.then(grain, expression)
        if grain == Grain.WEEK and anchor.grain >= Grain.DAY and context.previous:
            grain, count = Grain.DAY, count * 7
    return anchor.at(grain).shift(-int(count) if is_ago else int(count))
