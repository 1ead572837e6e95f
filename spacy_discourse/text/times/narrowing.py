"""What each part of an expression picks out of the period before it: 3月 of a year, 4点 of a day."""

import re
from collections.abc import Sequence

from .festivals import festival, lunar_day, lunar_month
from .grammar import UNITS, Part
from .numerals import to_number
from .periods import Grain, Period
from .tense import clause_around

_AFTERNOON = ("午后", "下午", "傍晚", "黄昏")
_NIGHT = ("晚", "晚上", "晚间", "夜", "夜里", "夜间", "夜晚", "深夜", "午夜", "半夜")
_FRACTIONS = {"半": 30, "一刻": 15, "三刻": 45}
_EVENING_DOINGS = re.compile("加班到|熬夜|熬到|晚饭|晚餐|夜宵")
_EARLY_DOINGS = re.compile("[睡醒]|起了?床|起来|失眠|天亮|天还|夜")


def narrow(period: Period, parts: Sequence[Part], daypart: str = "") -> Period:
    """Raises ValueError if there is no such time. `daypart` holds until the parts name another."""
    for kind, match in parts:
        year = period.start.year
        if kind == "half":
            period = period.nth(Grain.HALF, 1 if match["which"] == "上" or match["number"] == "1" else 2)
        elif kind == "opening":
            grain = UNITS[match["unit"].lstrip("个")]
            period = period.nth(grain, 1).through(period.nth(grain, to_number(match["number"])))
        elif kind == "quarter":
            period = period.nth(Grain.QUARTER, to_number(match["number"].replace("首", "一")))
        elif kind in ("month", "day"):
            period = period.nth(Grain[kind.upper()], to_number(match["number"]))
        elif kind == "stamp":
            period = Period.day(year, int(match["month"]), int(match["day"]))
        elif kind == "weekday" and period.grain == Grain.WEEK:
            period = _weekday(period, match["number"])
        elif kind == "festival" and period.grain == Grain.YEAR:
            period = festival(match["name"], year)
        elif kind == "lunar":
            month = {"冬": 11, "腊": 12}.get(match["month"]) or to_number(match["month"] or "正")
            leap = bool(match["leap"])
            day = match["day"]
            period = lunar_day(year, month, to_number(day), leap) if day else lunar_month(year, month, leap)
        elif kind == "daypart":
            daypart = daypart + match[0] if daypart in _NIGHT and match[0] == "凌晨" else match[0]
        elif kind in ("clock", "digital"):
            fields = match.groupdict()
            minute = _FRACTIONS.get(fields.get("fraction", "")) or to_number(fields["minute"] or "0")
            period = _clock(period, daypart or _implied_daypart(match), to_number(match["hour"]), minute)
    return period


def is_late(daypart: str) -> bool:
    return daypart in _AFTERNOON or daypart in _NIGHT


def is_night(daypart: str) -> bool:
    return daypart in _NIGHT


def _implied_daypart(clock: re.Match[str]) -> str:
    """Hours told with 点 go round twice a day, and people meet at three in the afternoon."""
    if "点" not in clock[0] or clock["hour"].startswith("0"):
        return ""
    clause = "".join(clause_around(clock.string, clock.start(), clock.end()))
    hour = to_number(clock["hour"])
    if _EVENING_DOINGS.search(clause):
        return "晚"
    is_late_hour = 1 <= hour <= (7 if "下班" in clause else 5)
    return "下午" if is_late_hour and not _EARLY_DOINGS.search(clause) else ""


def _weekday(week: Period, name: str) -> Period:
    if name == "末":
        return week.nth(Grain.DAY, 6).through(week.nth(Grain.DAY, 7))
    return week.nth(Grain.DAY, 7 if name in "日天" else to_number(name))


def _clock(day: Period, daypart: str, hour: int, minute: int) -> Period:
    if hour > 24 or minute > 59 or day.until:
        raise ValueError("no such time of day")
    if daypart.startswith(_NIGHT) and (hour < 5 or hour == 12 or daypart.endswith("凌晨")):
        # A day's night runs into the next day.
        hour = hour % 12 + 24
    elif (is_late(daypart) and hour < 12) or (daypart == "中午" and hour < 4):
        hour += 12
    elif daypart == "凌晨" and hour == 12:
        hour = 0
    return day.at(Grain.MINUTE).shift(60 * hour + minute)
