"""Tells times from what is only spelled like them: 3号线, 好一点, 目前年产, 每周五."""

import re

from .grammar import Expression, Part
from .numerals import DIGITS, to_number

_WINDOW = 8


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})$")


_FREQUENCY = _ending(
    "(?:每一?个?(?:[年月天日周晚逢]|星期)?|(?<![恰正适时])逢|历年|天天|年年)的?(?:[从在于自])?"
)
# A time word whose first character ends the word before it, or whose last one starts the next.
_STRADDLED = {
    "前": _ending("[目之以此提当日年月空先从生面眼事战赛]"),
    "后": _ending("[之以此今然随最落先背前]"),
    "明": _ending("(?<![听据])说|[证表声发文聪透光查昆注写载标]"),
    "今": _ending("[如至当迄古现]"),
    "去": _ending("[过失除减]"),
    "来": _ending("[以未近年本原后越带迎看下起出]"),
    "本": _ending("(?<![0-9一二三四五六七八九十])日|[成资基根版样]"),
    "上": _ending("(?<![员事议协工监])会|[以加马线晚早网身路际本]"),
    "下": _ending("[以线之天手剩]"),
    "同": _ending("[不共合相]"),
    "当": _ending("[相应担充正]"),
    "次": _ending("[一二三两首多再这那每本此]"),
    "该": _ending("应"),
    "周": _ending("[0-9一二两三四五六七八九十几数半圆]"),
    "年": _ending("[0-9一二两三四五六七八九十百千几数多半少青童中老晚成周]"),
    "月": _ending("[0-9个几数半岁]"),
    "正": _ending("[真修改纠]"),
    "日": _ending("[0-9一二三四五六七八九十生节假作期]"),
    "近": _ending("[最靠接附]"),
    "国": _ending("[中美英法德韩泰全各两我]"),
}
_COMPOUND = re.compile(
    "(?:..?年)(?:轻|龄|纪|薪)|(?:当|前|今)日本|今日头条|明日之星|后天(?:性|的?(?:努力|环境|培养|形成|习得|因素))"
    "|[前后当]天(?:然|下(?![午雨雪了跌滑降挫调令达发班单]))|[上下本]周(?:期|围|边|年)|[上下]月(?:球|台)|年[初中](?:级|学|生|文)|下午茶|那天[使空]"
    "|[0-9]{3,4}年(?:的?历史|之久|多|来|[以之]?[内久](?![蒙阁战]))|十月革命|一点一滴"
    "|五月(?:天(?![气空津然])|花号)|十月怀胎|[今明昨]儿[童子女科]|(?:[早晚]上|[上中下]午|早晨)好(?:[啊呀]|(?![\u4e00-\u9fff]))"
)
_DURATION_BEFORE = _ending("长达|历时|持续了?|为期|已有|超过|将近|距今|连续|拘留|期限为?|延续了?|统治了?")
_DURATION_AFTER = re.compile(
    "[以之]?内|游|均线|年化|平均|无理由|之久|以[上下]|[0-9一二两三四五六七八九十][夜餐]|千里|不见"
)
_BEFORE_A_TIME = _ending(r"^|[\n,。;:、(在于到至从自止是约~—-]|时间")
_SUBJECTS = tuple("我你他她们咱")
_NUMBERED_BEFORE = _ending(r"[第路街道巷弄村字\])〕A-Za-z]|神舟|嫦娥|长征|天[宫问舟]|风云")
_AFTER_A_TIME = re.compile(
    "[起将就才在对向从与的至到]|[以之]?[前后]|当天|开[始会幕门工]|表示|说|宣布|报道|发[表布生出]|举行|召开|抵达|出发|签署"
    "|通过|决定|撤销|访问|会见|离开|前往|结束|回|上班|下班|准时|正式|[-—~]|$"
    "|[入离]职|报到|[入出]院|考试|面试|集合|起床|睡|吃.?饭|看电影|[上下]课|再?见(?![解识效])"
)
_UNTIL = _ending("[班忙睡玩等聊直熬喝干]到")
_DOTTED_BEFORE = _ending(r"[0-9]{2}\.[01]?[0-9][-—–~至到]{1,2}")
_DOTTED_AFTER = re.compile(r"[-—–~至到]{1,2}(?:至?今|(?:19|20)[0-9]{2}\.[01]?[0-9])")
_LISTED_MONTHS = re.compile(f"([{DIGITS}十]+)、([{DIGITS}十]+)")
_COUNTED_BEFORE = _ending("[第这那有下上几涨跌升降了好差]|提出|[涨跌提做]到|上涨|下跌|百分之")
_COUNTED_AFTER = re.compile(
    "的?(?:建议|意见|要求|原因|希望|理由|看法|共识|说明|体会|认识)|[一二三四五六七八九]|[也都儿点]"
)
_SOME_DAY = _ending("[一某有][天日个]?")
_FOR_A_WHILE = re.compile("冲动|兴起|糊涂|疏忽|大意|[半之间难无没不竟还也]")
_SCORE = re.compile("比分|比例|比率|总分|战胜|击败|不敌|[获大险完]胜|[惜告]负|领先|落后|战平|成绩")
_FESTIVE = re.compile(
    "”?(?:节|期间|假期|长假|小长假|黄金周)|当[天日晚]|[以之]?[前后]|那天|这天|[之的]?夜|时节|过后|将至|临近|到"
)
_PLAIN_FESTIVALS = (
    "双十一",
    "元旦",
    "除夕",
    "大年三十",
    "大年夜",
    "年三十",
    "平安夜",
    "端午",
    "中秋",
    "七夕",
    "冬至",
)


def trim(expression: Expression, text: str) -> Expression | None:
    """The expression without any false part at its end, or None if it is no time at all."""
    start, end, parts = expression
    while parts and _is_false_end(parts, text):
        parts = parts[:-1]
        end = parts[-1].match.end() if parts else start
    if not parts:
        return None
    before, after = text[max(start - _WINDOW, 0) : start], text[end : end + _WINDOW + 1]
    if len(parts) == 1 and _is_false_alone(parts[0], before, after, text):
        return None
    return Expression(start, end, parts)


def is_frequency(expression: Expression, text: str) -> bool:
    return bool(_FREQUENCY.search(text, max(expression.start - _WINDOW, 0), expression.start))


def _opens_clause(before: str) -> bool:
    return before.endswith(_SUBJECTS) or bool(_BEFORE_A_TIME.search(before))


def _is_false_end(parts: list[Part], text: str) -> bool:
    kind, match = parts[-1]
    previous = parts[-2] if len(parts) > 1 else None
    if kind == "daypart":
        is_word = len(match[0]) > 1
        return not is_word and (
            not previous or (previous.kind != "clipped" and text.startswith(tuple("已就会宴"), match.end()))
        )
    if kind != "clock" or not _is_plain_hour(match):
        return False
    if match["hour"] != "一":
        return match[0].endswith("点") and bool(_COUNTED_AFTER.match(text, match.end()))
    has_daypart = previous and previous.kind == "daypart" and (len(previous.match[0]) > 1 or len(parts) > 2)
    idiom = _FOR_A_WHILE if match[0].endswith("时") else _COUNTED_AFTER
    return not has_daypart or bool(idiom.match(text, match.end()))


def _is_plain_hour(match: re.Match[str]) -> bool:
    return match.end() - match.end("hour") <= 1 or match[0] == "一时半" or match[0] == "一点多"


def _is_false_alone(part: Part, before: str, after: str, text: str) -> bool:
    kind, match = part
    if _COMPOUND.match(text, match.start()):
        return True
    if kind in ("day", "year", "short_year") and _DURATION_BEFORE.search(before):
        return True
    if kind in ("quarter", "half") and match[0].isascii() and not match[0].isdigit():
        return True
    if kind == "year_month":
        if "." in match[0]:
            # Outside a range it may be a price or an index.
            return not (_DOTTED_BEFORE.search(before) or _DOTTED_AFTER.match(after))
        # 2011-12 may be a season.
        return (int(match["year"]) + 1) % 100 == int(match["month"])
    if kind == "month" and after.startswith("、") and "月" not in match[0]:
        # The 1 of 1、5月 numbers an item.
        listed = _LISTED_MONTHS.match(text, match.start())
        return not listed or to_number(listed[2]) != to_number(listed[1]) + 1
    if kind == "day":
        if match[0].endswith("号"):
            # Craft and crops are numbered in Chinese numerals, straight after their name.
            if not match["number"].isdigit() and len(match["number"]) == 1 and not _opens_clause(before):
                return True
            is_placed = _BEFORE_A_TIME.search(before) and after[:1] in (",", "。", ")")
            return bool(_NUMBERED_BEFORE.search(before)) or not (is_placed or _AFTER_A_TIME.match(after))
        is_day = 1 <= to_number(match["number"]) <= 31 and match[0] not in ("一日", "两日")
        return not is_day or bool(_DURATION_AFTER.match(after)) or after.startswith("元")
    if kind == "short_year":
        return not _opens_clause(before)
    if kind == "clock":
        if to_number(match["hour"]) > 24:
            return True
        if not _is_plain_hour(match):
            return False
        is_timed = _AFTER_A_TIME.match(after) or (match[0].endswith("时") and _BEFORE_A_TIME.search(before))
        is_timed = is_timed or (match["hour"].isdigit() and _BEFORE_A_TIME.search(before))
        return not (is_timed or _UNTIL.search(before)) or bool(_COUNTED_BEFORE.search(before))
    if kind == "digital":
        return int(match["hour"]) > 24 or before.endswith(("以", "比")) or bool(_SCORE.search(before + after))
    if kind == "festival":
        is_festive = match[0].endswith("节") or match[0] in _PLAIN_FESTIVALS or _FESTIVE.match(after)
        if not is_festive:
            return True
    if kind == "same_period" or (kind == "daypart" and (match[0] == "夜晚" or _SOME_DAY.search(before))):
        return True
    if kind == "opening":
        return not _BEFORE_A_TIME.search(before)
    straddled = _STRADDLED.get(match[0][0])
    return bool(straddled and straddled.search(before))
