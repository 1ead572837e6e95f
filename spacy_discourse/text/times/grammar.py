"""Finds the parts of time expressions (去年, 3月, 下午, 4点) and chains them from coarse to fine.

Every repetition in a pattern is bounded, so a scan is linear whatever the text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .festivals import FESTIVALS
from .numerals import DIGITS
from .periods import Grain


def _words(grain: Grain, steps: dict[int, str]) -> dict[str, tuple[Grain, int]]:
    return {word: (grain, step) for step, words in steps.items() for word in words.split()}


# Counted from the document's date.
DEICTIC = (
    _words(Grain.YEAR, {-3: "大前年", -2: "前年", -1: "去年 上年", 0: "今年 本年", 1: "明年 来年", 2: "后年"})
    | _words(Grain.DAY, {-3: "大前天", -2: "前天 前日", -1: "昨天 昨日", 0: "今天 今日 本日 即日"})
    | _words(Grain.DAY, {1: "明天 明日", 2: "后天", 3: "大后天"})
    | _words(Grain.DAY, {-2: "前儿个", -1: "昨儿个 昨儿", 0: "今儿个 今儿", 1: "明儿个 明儿", 2: "后儿个"})
)
# Counted from an earlier time in the text.
ANAPHORIC = (
    _words(Grain.YEAR, {-1: "前一年 上一年", 0: "同年 当年 该年 那年 那一年 这一年 同一年"})
    | _words(Grain.YEAR, {1: "次年 翌年 隔年 第二年 下一年"})
    | _words(Grain.MONTH, {0: "同月 当月 该月", 1: "次月 翌月 第二个月"})
    | _words(Grain.DAY, {-1: "前一天 前一日 头一天", 0: "当天 当日 同日 该日 那天 这天 同一天 那一天 这一天"})
    | _words(Grain.DAY, {1: "次日 翌日 隔天 第二天 第二日"})
)
UNITS = {"年": Grain.YEAR, "季度": Grain.QUARTER, "月": Grain.MONTH, "天": Grain.DAY, "日": Grain.DAY}
UNITS |= dict.fromkeys(("周", "星期", "礼拜"), Grain.WEEK) | dict.fromkeys(
    ("小时", "钟头", "分钟"), Grain.MINUTE
)

_RANGE = "(?:起?[至到]|[-—–~―]{1,2})"
# The start of a number that is no ordinal.
_NEW = rf"(?<![0-9第])(?<![0-9]\.)(?:(?=[0-9])|(?<![{DIGITS}十百千万廿几数])|(?<=周.)(?=零[点时]))"
_UNIT = "[一二三四五六七八九]"
_SMALL = f"(?:[0-9]{{1,2}}|[二三四五]?十{_UNIT}?|[廿卅]{_UNIT}?|[零〇]?{_UNIT}|[两零〇])"
_MONTH = f"(?:1[0-2]|0?[1-9]|十[一二]?|{_UNIT})"
_SPELLED = "[〇○零OΟ0一二三四五六七八九]"
_YEAR = f"(?:[12][0-9]{{3}}|[一二]{_SPELLED}{{3}})"
_COUNT = f"[{DIGITS}十百千]{{1,6}}"
_WEEK = "(?:周|星期|礼拜)"
_WEEKDAY = (
    "(?:[二三四五六日天1-7](?![0-9十百千万次名个位])|一(?![共次度直些起片名个位])|(?<=[从自][下本上]周)一|末)"
)
_LUNAR = "[农阴旧夏]历"
_CLOCK_END = "(?:整|钟|多钟|多|许|左右|前后)?"
_YEAR_UNIT = "(?:年度?|财年|学年|赛季)"
_CODE_END = "(?![0-9A-Za-z])"
_REIGNS = "贞观 洪武 永乐 嘉靖 万历 天启 崇祯 顺治 康熙 雍正 乾隆 干隆"
_REIGNS += " 嘉庆 道光 咸丰 同治 光绪 宣统 明治 大正 昭和 平成 令和"
# With its Western year in brackets, that one is the time.
_REIGN = f"(?<!年\\()(?:{'|'.join(_REIGNS.split())})(?![{DIGITS}十元]{{1,3}}年\\([{DIGITS}公])"
# Round numbers of years are distances (1500年前), but for the last two centuries' (1900年以前, 2000年后).
_NO_DISTANCE = "(?!(?<=00)年(?:前(?!后)|之?后的今)|(?<=1[0-8]00)年[以之]前|(?<=1000)年之?后)"


def _closed_by(unit: str, number: str = _SMALL, listed: bool = False) -> str:
    """The unit, which the start of a range or a list may leave to its end: 3至5日, 7、8月."""
    items = f"|(?=(?:、{number}){{1,5}}{unit}(?![0-9]))" if listed else ""
    return f"(?:{unit}|(?={_RANGE}{number}{unit}){items})"


# At any position the first pattern that fits is taken.
_PATTERNS = {
    "title": "《[^《》\n]{1,40}》",
    "numeric": r"(?<![0-9A-Za-z./])(?P<year>[12][0-9]{3})[-/.](?P<month>[01]?[0-9])[-/.](?P<day>[0-3]?[0-9])"
    r"(?![0-9/]|\.[0-9])",
    "seasons": f"{_NEW}(?P<number>[12][0-9]{{3}})(?:[-—–~]|/(?:19|20)?)(?P<until>[0-9]{{2}}){_YEAR_UNIT}",
    "year_month": r"(?<![0-9A-Za-z./])(?P<year>(?:19|20)[0-9]{2})(?:[-/](?=[01][0-9])|\.)"
    r"(?P<month>1[0-2]|0?[1-9])(?![0-9A-Za-z/%月元万亿点吨米号]|[-.][0-9]{1,3}(?![0-9]))",
    "stamp": r"(?<![0-9/.-])(?P<month>1[0-2]|0?[1-9])[-/](?P<day>[0-3][0-9])(?= [012]?[0-9]:[0-5][0-9])",
    "century": f"(?P<bce>公元前|前)?(?:公元)?(?:{_NEW}(?P<number>{_SMALL})|(?P<step>[上本下])个?)世纪",
    "decade": f"{_NEW}(?:(?P<since>[0-9]0|{_UNIT}十?)(?:{_RANGE}|、|(?<![0-9]))(?=..年))?"
    f"(?P<number>[12][0-9]{{2}}0|[一二]{_SPELLED}{{3}}|[0-9]0|{_UNIT}十)年代(?!表)",
    "era": f"(?P<era>[公西]元前?|(?:中华)?民国|前(?=[0-9]{{3}}年)|{_REIGN})"
    f"(?P<number>{_COUNT}|元){_closed_by('年', _COUNT)}",
    "year": f"(?:{_LUNAR})?{_NEW}(?P<number>{_YEAR}){_NO_DISTANCE}"
    f"(?:{_closed_by(_YEAR_UNIT, _YEAR, listed=True)}|-?(?= ?(?:Q[1-4]|H[12]){_CODE_END})"
    f"|(?<=\\(....)(?={_RANGE}{_YEAR}\\))"
    r"|(?<=\([12][0-9]{3}[-—–~]....)(?=\)))",
    # 5月前 and 15日前 are deadlines, not distances.
    "offset": f"{_NEW}(?!{_MONTH}月|{_SMALL}日[以之]?前|(?<=月){_SMALL}日)"
    f"(?P<count>[{DIGITS}十百千万几数]{{1,6}}|半)(?P<about>[多余来])?个?(?P<half>半)?(?P<more>多)?"
    f"(?P<unit>{'|'.join(UNITS)})(?P<rest>[半多])?[以之]?(?P<side>前(?![往夕后])|过?后)",
    "short_year": f"{_NEW}(?P<number>[0-9]{{3}}(?=年)|(?:{_COUNT}|元)(?=年(?:闰?{_MONTH}|[正腊])月)"
    "|0[0-9]|[0-9]{2}(?=年(?:[底末]|初(?!心)|[上下]半年|[春夏秋冬][天季]))"
    "|[6-9][1-9](?=年(?:[我他她]|的时候|出生|生人|毕业)))年",
    # 小明后天 is no 明后天.
    "both": "(?P<words>[昨去]今|今明|(?<![^\n,。;:!?我你他她们在于到计是或等])明后|明后(?=两))"
    "两?(?P<unit>[天日年])",
    "deictic": f"(?P<word>{'|'.join(DEICTIC)})(?:(?<=年)度)?",
    "anaphoric": f"(?P<word>{'|'.join(ANAPHORIC)})",
    "clipped": r"(?P<word>[今昨明前当次翌那])"
    r"(?:(?=[晚夜晨])|(?<=[今明])(?=早)|(?<=今)(?=[春夏秋冬])|\([0-9]{1,2}\)[日天])",
    "stepped": f"(?P<step>上上|下下|[上下本这])一?个?(?:(?={_WEEK}{_WEEKDAY})|(?P<unit>季度|月份?|{_WEEK}))",
    "same_period": "同期",
    "half": f"(?P<which>[上下])半年|H(?P<number>[12]){_CODE_END}",
    "opening": f"[前头](?P<number>{_SMALL})个?(?P<unit>季度|个月)",
    "quarter": f"(?:第|Q(?=[1-4])|{_NEW})(?P<number>[1-4一二三四首])"
    f"(?:{_closed_by('季度')}|(?<=年第.)季|(?<=Q.){_CODE_END})",
    "lunar": f"(?:{_LUNAR}|(?<={_LUNAR}....年)|(?<={_LUNAR}..年)"
    f"|(?=[闰正腊]|大年初|{_MONTH}月初{_SMALL}|八月十五(?![日号])))"
    f"(?:(?P<leap>闰)?(?P<month>{_MONTH}|[正冬腊])月|大年(?=初))(?:初?(?P<day>{_SMALL})(?![点时])[日号]?)?",
    "month": f"{_NEW}(?P<number>{_MONTH}|(?<![美欧日万千多])元){_closed_by('月份?', listed=True)}",
    "weekday": f"{_WEEK}(?P<number>{_WEEKDAY})",
    "festival": f"(?!十一(?!小?长假|假期|黄金周|期间)|(?<=[{DIGITS}第])十一)"
    f"(?P<name>{'|'.join(FESTIVALS)})(?:国际)?(?:劳动节|佳节|节)?",
    "day": f"{_NEW}(?P<number>{_SMALL}){_closed_by('[日号]', f'(?:{_MONTH}月)?{_SMALL}')}",
    "daypart": "凌晨|清晨|早晨|早上|早间|一早|上午|中午|正午|午后|下午|傍晚|黄昏"
    "|晚上|晚间|夜里|夜间|夜晚|深夜|午夜|半夜|[早晚晨夜]",
    "digital": f"(?<![0-9:.])(?P<hour>[012]?[0-9]):(?P<minute>[0-5][0-9])"
    f"(?::[0-5][0-9])?(?![0-9])分?{_CLOCK_END}",
    "clock": f"{_NEW}(?P<hour>{_SMALL}){_closed_by('(?:点|时(?![代期速]))')}"
    f"(?:(?P<fraction>半|[一三]刻)|过?零?(?P<minute>{_SMALL})(?:多?分(?!钟)(?:[0-9.]{{1,5}}秒|{_SMALL}秒)?"
    f"|(?<=[{DIGITS}十]{{2}})(?![{DIGITS}十百千万亿多余名人个位辆%])))?{_CLOCK_END}",
    "edge": "(?P<unit>[年月])(?:[初底末]|中(?![国央华心旬]))",
    "recent": "日前|近日|前不久|不久前|前几天|前些天",
}
_FIRST_CHARS = (
    DIGITS + "十百千万廿卅几数半《公西中民农阴旧夏闰正腊元首第周星礼年月凌清早晚晨夜午傍黄深近不日QH"
)
_FIRST_CHARS += "".join(word[0] for word in (*DEICTIC, *ANAPHORIC, *FESTIVALS, *_REIGNS.split()))
# Most first characters (一, 不, 中) go on with one that no pattern has, which spares trying each.
_SECOND_CHARS = re.escape("".join(sorted(set("".join(_PATTERNS.values())))))
_PARTS = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
# An empty group after each pattern tells which one matched.
_ANY_PART = re.compile(
    f"(?=[{_FIRST_CHARS}])(?=.[{_SECOND_CHARS}]|[《早晚晨夜])(?:"
    + "|".join(
        f"(?:{re.sub(r'[?]P<[a-z]+>', '?:', pattern)})(?P<{kind}>)" for kind, pattern in _PATTERNS.items()
    )
    + ")"
)
_VAGUE_TAIL = re.compile(
    "[上中下]旬|[上下]半[月叶]|[初中末早晚后]期|[中末]叶|[年月]?(?:[底末]|初(?![步次级中审赛])|中(?![国央华心共方美日]))"
    "|[春夏秋冬](?:[天季]|(?![\u4e00-\u9fff]))|(?<=今)[春夏秋冬]"
)
RANGE_LINK = re.compile(_RANGE)

_CENTURY, _DECADE, _DAYPART = -2, -1, Grain.DAY + 0.5
_RANKS: dict[str, float] = {"century": _CENTURY, "decade": _DECADE, "daypart": _DAYPART}
_RANKS |= dict.fromkeys(("era", "year", "short_year", "seasons"), Grain.YEAR)
_RANKS |= dict.fromkeys(("same_period", "half", "opening", "quarter"), Grain.QUARTER)
_RANKS |= dict.fromkeys(("numeric", "stamp", "lunar", "festival", "day", "clipped", "weekday"), Grain.DAY)
_RANKS |= {"month": Grain.MONTH, "year_month": Grain.MONTH, "digital": Grain.MINUTE, "clock": Grain.MINUTE}

# The period that a part is a part of.
FRAMES = dict.fromkeys(
    ("same_period", "half", "opening", "quarter", "month", "stamp", "lunar", "festival"), Grain.YEAR
)
FRAMES |= {"day": Grain.MONTH, "weekday": Grain.WEEK} | dict.fromkeys(
    ("daypart", "digital", "clock"), Grain.DAY
)


class Part(NamedTuple):
    kind: str
    match: re.Match[str]

    @property
    def rank(self) -> float:
        """Its grain, as a number that also places centuries, decades and parts of the day."""
        if self.kind in ("deictic", "anaphoric"):
            return (DEICTIC if self.kind == "deictic" else ANAPHORIC)[self.match["word"]][0]
        if self.kind in ("offset", "stepped", "edge", "both"):
            return UNITS[(self.match["unit"] or "周").rstrip("份")]
        return _RANKS.get(self.kind, Grain.MINUTE)


class Expression(NamedTuple):
    start: int
    end: int
    parts: list[Part]


def find_expressions(text: str) -> Iterator[Expression]:
    """Everything shaped like a time, lookalikes included."""
    parts: list[Part] = []
    for part in _find_parts(text):
        if parts and not _continues(parts[-1], part, text):
            yield _close(parts, text, part.match.start())
            parts = []
        parts.append(part)
    if parts:
        yield _close(parts, text, len(text))


def _find_parts(text: str) -> Iterator[Part]:
    for found in _ANY_PART.finditer(text):
        kind = str(found.lastgroup)
        if kind != "title" and (match := _PARTS[kind].match(text, found.start())):
            yield Part(kind, match)


def _continues(last: Part, part: Part, text: str) -> bool:
    if part.match.start() - last.match.end() > 1:
        return False
    gap = text[last.match.end() : part.match.start()]
    if (
        gap not in ("", "的", " ")
        and (gap, last.kind) != ("T", "numeric")
        and (gap, last.kind) != ("约", "daypart")
    ):
        return False
    if part.kind == "decade":
        return last.kind == "century"
    if part.kind == "deictic":
        return last.rank == Grain.YEAR and part.match[0] in ("今天", "今日")
    if part.kind == "daypart" and last.kind == "daypart":
        return len(last.match[0]) == 1 < len(part.match[0])
    if part.kind == "weekday" and last.rank == Grain.DAY:
        return last.kind != "weekday"
    if part.kind == "festival" and last.rank == Grain.DAY:
        return last.kind in ("day", "lunar")
    if part.kind == "edge":
        return part.rank == last.rank
    return FRAMES.get(part.kind) == (Grain.DAY if last.kind == "daypart" else last.rank)


def _close(parts: list[Part], text: str, limit: int) -> Expression:
    end = parts[-1].match.end()
    if (parts[-1].rank < Grain.DAY or parts[-1].kind == "clipped") and (
        tail := _VAGUE_TAIL.match(text, end, limit)
    ):
        end = tail.end()
    return Expression(parts[0].match.start(), end, parts)
