"""The happenings that a time is tied to: 毕业那天 counts from one, and 建于2005年 only dates one."""

import re

from .grammar import Expression
from .periods import Grain, Period
from .tense import clause_around

_EVENT = re.compile(
    "(?:(?P<incident>案发|事发|发生|出事)"
    "|(?P<named>生效|送达|签订|到期|届满|毕业|开学|入学|入职|离职|退休|结婚|离婚|婚礼|出生|生日|去世|逝世|离世|死亡"
    "|手术|入院|住院|出院|开业|成立|建立|建校|被捕|入狱|出狱|逃亡|失踪|离开|搬家|岁|[术婚产死灾震赛](?=后)))"
    "[之以]?后?的?$"
)
_FOUNDED = ("建于", "立于", "办于", "创于", "始于")
_BORN_BEFORE = re.compile("(?<![发产])生于")
_BORN = re.compile("出生|生人|生[,。)]")
_REPORT = re.compile("(?:的?年度|(?<=度).{0,4}?)报告|年报|财报|报(?=[已将]?于)")
_TALE = re.compile("从前[,有]|很久以前|古时候")
_TALE_REACH = 200
_CHILDHOOD = 14


def event_before(text: str, expression: Expression) -> re.Match[str] | None:
    return _EVENT.search(text, max(expression.start - 6, 0), expression.start)


def dates_event(text: str, expression: Expression, event: re.Match[str]) -> bool:
    """Whether the expression is that event's time. The incident of 案发 is whatever was dated last."""
    clause = "".join(clause_around(text, expression.start, expression.end))
    word = event["named"]
    return not word or (word != "岁" and word.replace("手术", "术") in clause)


def is_background(text: str, expression: Expression, period: Period, today: Period | None) -> bool:
    """A year of founding, a report's year or an adult's birth date: the story does not go on from there."""
    # 发生于 and 产生于 are no births.
    if _BORN_BEFORE.search(text, max(expression.start - 2, 0), expression.start) or _BORN.match(
        text, expression.end
    ):
        return not today or today.start.year - period.start.year >= _CHILDHOOD
    return period.grain == Grain.YEAR and (
        is_founding(text, expression) or bool(_REPORT.match(text, expression.end))
    )


def is_founding(text: str, expression: Expression) -> bool:
    return text.endswith(_FOUNDED, 0, expression.start)


def dates_report(text: str, year: Expression, expression: Expression) -> bool:
    """Whether the two are the times of 2023年度报告于4月20日."""
    report = _REPORT.match(text, year.end)
    return bool(report and text[report.end() : expression.start] in ("于", "已于", "将于", "在"))


def is_in_tale(text: str, expression: Expression) -> bool:
    return bool(_TALE.search(text, 0, min(expression.start, _TALE_REACH)))
