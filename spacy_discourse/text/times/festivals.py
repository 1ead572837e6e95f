"""Festivals and lunar dates. The lunar tables cover 1900 to 2100; other years raise ValueError."""

from .periods import Period

_SOLAR = {
    "元旦": (1, 1),
    "情人节": (2, 14),
    "妇女节": (3, 8),
    "植树节": (3, 12),
    "愚人节": (4, 1),
    "劳动节": (5, 1),
    "五一": (5, 1),
    "青年节": (5, 4),
    "儿童节": (6, 1),
    "建军节": (8, 1),
    "教师节": (9, 10),
    "国庆": (10, 1),
    "十一": (10, 1),
    "双十节": (10, 10),
    "双十一": (11, 11),
    "平安夜": (12, 24),
    "圣诞": (12, 25),
}
_LUNAR = {"春节": (1, 1), "元宵": (1, 15), "端午": (5, 5), "七夕": (7, 7), "中元": (7, 15), "中秋": (8, 15)}
_LUNAR |= {"重阳": (9, 9)}
# These end a lunar year, and people count them with the Spring Festival that follows.
_YEAR_END = ("腊八", "除夕", "大年三十", "大年夜", "年三十")
_SOLAR_TERMS = ("立春", "春分", "清明", "立夏", "夏至", "立秋", "秋分", "立冬", "冬至")

FESTIVALS = (*_SOLAR, *_LUNAR, *_YEAR_END, *_SOLAR_TERMS)


def festival(name: str, year: int) -> Period:
    if name in _SOLAR:
        return Period.day(year, *_SOLAR[name])
    if name in _LUNAR:
        return lunar_day(year, *_LUNAR[name])
    if name in _YEAR_END:
        return lunar_day(year - 1, 12, 8) if name == "腊八" else lunar_day(year, 1, 1).shift(-1)
    from borax.calendars.lunardate import TermUtils

    day = TermUtils.nth_term_day(year, term_name=name)
    return Period.day(day.year, day.month, day.day)


def lunar_day(year: int, month: int, day: int, leap: bool = False) -> Period:
    from borax.calendars.lunardate import LunarDate

    solar = LunarDate(year, month, day, int(leap)).to_solar_date()
    return Period.day(solar.year, solar.month, solar.day)


def lunar_month(year: int, month: int, leap: bool = False) -> Period:
    from borax.calendars.lunardate import LCalendars

    first = lunar_day(year, month, 1, leap)
    return first.through(first.shift(LCalendars.ndays(year, month, int(leap)) - 1))
