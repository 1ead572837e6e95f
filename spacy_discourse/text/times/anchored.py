"""Expressions whose first part says where to start: 2024年3月, 昨天下午, 次日, 三年前."""

import re

from .context import Context, unresolved
from .grammar import ANAPHORIC, DEICTIC, UNITS, Expression, Part
from .landmarks import event_before
from .narrowing import narrow
from .numerals import to_number
from .periods import Grain, Period
from .tense import LIKELY_FUTURE, PAST

_STEPS = {"上上": -2, "上": -1, "本": 0, "这": 0, "下": 1, "下下": 2}
_CLIPPED_STEPS = {"前": -2, "昨": -1, "今": 0, "明": 1, "当": 0, "那": 0, "次": 1, "翌": 1}
_VAGUE_COUNT = re.compile("[几数万]|[一二两三四五六七八九]{2}")
_MEASURED = ("距今", "约", "早在", "近")


def resolve_anchored(context: Context, expression: Expression) -> Period:
    return _refine(context, _open(context, expression.parts[0], expression), expression)


def _open(context: Context, part: Part, expression: Expression) -> Period:
    """The period that a self-contained first part names."""
    kind, match = part
    if kind == "numeric":
        return Period.day(int(match["year"]), int(match["month"]), int(match["day"]))
    if kind == "year_month":
        return Period.year(int(match["year"])).nth(Grain.MONTH, int(match["month"]))
    if kind == "seasons":
        first = Period.year(int(match["number"]))
        years = (int(match["until"]) - first.start.year) % 100
        return first.through(first.shift(years)) if years <= 50 else unresolved()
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
        # 当天 may be the document's day, but 次日 and 那年 need a time in the text.
        if not context.previous and (steps > 0 or match["word"].startswith(("那", "当年"))):
            unresolved()
        return context.then(grain, expression, same=not steps).at(grain).shift(steps)
    if kind == "clipped":
        if context.text.startswith(tuple("春夏秋冬"), match.end()):
            return context.now().at(Grain.YEAR)
        is_deictic = match["word"] in "前昨今明"
        day = context.now() if is_deictic else context.then(Grain.DAY, expression, same=True).at(Grain.DAY)
        return day.shift(_CLIPPED_STEPS[match["word"]])
    grain = Grain(int(part.rank))
    if kind == "both":
        first = context.now().at(grain).shift(_CLIPPED_STEPS.get(match["words"][0], -1))
        return first.through(first.shift(1))
    if kind == "stepped":
        return context.now().at(grain).shift(_STEPS[match["step"]])
    if kind == "edge":
        is_local = (
            not context.today or not context.is_apart(expression) or _is_narrated(context, grain, expression)
        )
        return (context.then(grain, expression) if is_local else context.now()).at(grain)
    return _offset(context, match, expression)


def _is_narrated(context: Context, grain: Grain, expression: Expression) -> bool:
    """Whether a new sentence's 年底 goes on with a dated story."""
    is_dated = context.is_off_calendar or (
        context.last and context.last.last.grain >= grain and not context.is_aside
    )
    return bool(is_dated) and context.tense(expression) < LIKELY_FUTURE


def _refine(context: Context, period: Period, expression: Expression) -> Period:
    parts = expression.parts[1:]
    kind = parts[0].kind if parts else ""
    if kind == "decade":
        return _decades(period.start.year + to_number(parts[0].match["number"]) % 100, parts[0].match)
    if kind in ("deictic", "same_period"):
        model = context.now() if kind == "deictic" else context.last_within_year
        # The day on which a report came out is not the period that it compares.
        is_day = model and model.grain >= Grain.DAY and not model.until
        if model and not (kind == "same_period" and is_day and context.is_apart(expression)):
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
    if part.kind == "year" or era.endswith("元"):
        return number
    if era or re.search("[十百千元]", numeral) or len(numeral) == 1:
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
        return _decades(number if number >= 100 else _decade_start(context, number), match)
    if match["bce"]:
        raise ValueError("before the common era")
    if match["step"]:
        start = (context.now().start.year // 100 + _STEPS[match["step"]]) * 100
    else:
        start = (to_number(match["number"]) - 1) * 100
    return Period.year(max(start, 1)).through(Period.year(start + 99))


def _decade_start(context: Context, two_digits: int) -> int:
    """A decade shares the century of the decade before it, and otherwise has begun."""
    if context.last and context.previous and context.previous.parts[-1].kind == "decade":
        earliest = context.last.start.year - 40
        return earliest + (two_digits - earliest) % 100
    start = _in_century(context, two_digits)
    return start - 100 if context.today and start > context.today.start.year else start


def _decades(last: int, match: re.Match[str]) -> Period:
    """The decade that starts in the year `last`, with the earlier ones of 八九十年代 or 50至70年代."""
    since = to_number(match["since"]) if match["since"] else last
    first = last - (last - (since * 10 if since < 10 else since)) % 100
    return Period.year(first).through(Period.year(last + 9))


def _offset(context: Context, match: re.Match[str], expression: Expression) -> Period:
    if match["about"] or match["more"] or match["rest"] == "多" or _VAGUE_COUNT.search(match["count"]):
        raise ValueError("too vague to count")
    if match[0] in ("1900年前", "2000年前") and not context.text.endswith(_MEASURED, 0, match.start()):
        raise ValueError("either a year or a distance")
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
    tense = context.tense(expression)
    from_today = is_ago or (tense >= LIKELY_FUTURE and context.is_apart(expression))
    if context.today and grain != Grain.MINUTE and from_today and not event_before(context.text, expression):
        anchor = context.today
    elif tense == PAST and not context.previous:
        unresolved()
    else:
        anchor = context.then(grain, expression)
        if grain == Grain.WEEK and anchor.grain >= Grain.DAY and context.previous:
            grain, count = Grain.DAY, count * 7
    return anchor.at(grain).shift(-int(count) if is_ago else int(count))
