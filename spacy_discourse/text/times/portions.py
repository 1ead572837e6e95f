"""The part of its value that a time's wording means: 上午 of a day, 年底 of a year."""

import re
from datetime import datetime

from .grammar import RANGE_LINK
from .periods import bounds

# In hours. 夜里 and 半夜 may be either end of their day.
_OF_A_DAY = {"凌晨": (0, 6), "早上|早间|[早晨]": (4, 10), "上午": (6, 12), "[中正]午": (11, 14)}
_OF_A_DAY |= {"下午|午后": (12, 18), "傍晚|黄昏": (16, 20), "晚[上间]?|深夜": (18, 24)}
# In twenty-fourths too. Winter is either end of its year.
_OF_LONGER = {"初|上旬|[初早]期": (0, 8), "中[旬期叶]?": (8, 16), "[底末]|下旬|[末晚后][期叶]": (16, 24)}
_OF_LONGER |= {"上半[月叶]": (0, 12), "下半[月叶]": (12, 24)}
_OF_LONGER |= {"春[天季]?": (2, 10), "夏[天季]?": (10, 16), "秋[天季]?": (16, 22)}
# 年底前 and 截至上午 bound an event without placing it.
_OPEN_BEFORE = ("截至", "截止", "截至到", "截止到")
_OPEN_AFTER = re.compile("[以之]?[前后](?!往)|以来|起(?![火床飞])")
_NO_PORTION = re.compile(f"{RANGE_LINK.pattern}|(?:周|星期|礼拜)末|[晚夜].?凌晨")


def narrow_bounds(text: str, start: int, end: int, value: str) -> tuple[datetime, datetime]:
    """The bounds of the time at `text[start:end]`. They always lie within `bounds(value)`."""
    first, last = bounds(value)
    wording = text[start:end]
    if _NO_PORTION.search(wording) or _OPEN_AFTER.match(text, end) or text.endswith(_OPEN_BEFORE, 0, start):
        return first, last
    days = (last - first).days
    for words, (since, until) in (_OF_A_DAY if days == 1 else _OF_LONGER if days else {}).items():
        if re.search(f"(?:{words})$", wording):
            share = (last - first) / 24
            return first + share * since, last - share * (24 - until)
    return first, last
