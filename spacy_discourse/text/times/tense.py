"""Whether the words around a time put it in the past or the future."""

import re

# A likely cue may belong to another verb, or be a 将 that fronts an object. A plan may be an old one.
PAST, UNMARKED, LIKELY_FUTURE, PLANNED, FUTURE = -1, 0, 1, 2, 3

_WINDOW = 30
_BREAK = re.compile("[,。;!?\n]")
# Neither a general (老将) nor the 将 of 将李某抓获.
_JIANG = (
    "(?<![老小名麻武猛悍])将(?![军领士近其他她它该此这那嫌犯伤]|.某"
    "|(?![于在会对被]).{1,12}(?:抓获|抓住|[打砍刺撞咬捅][伤死倒]|扑灭|救出|救起|制服|[盗偷抢骗]走|告上|诉至))"
)
_WILL = f"(?:{_JIANG}|即将|(?<![模虚])拟|计划|预计|预定|打算|准备)(?![了过好])|定于|定在|有望|届时"
# Any noun may end in 会 (董事会, 运动会), so only these words make it sure to be "will".
_MODAL = "(?:^|(?<=[就还也才能都定不我你他她们]))会"
_PAST = "(?<![为除])了|已|曾|以来|说|称|表示|宣布|报道|透露|指出|发生|发表|证实|决定|告诉"
_BEFORE = re.compile(
    f"(?P<likely>原定[于在]?|原计划|(?!{_MODAL})(?<![事大监动员委协工议国峰年晚布谈讨览博运金学商展社机乐唱])会在)"
    "|(?P<planned>计划|暂定|最[快迟晚]|须|要到|争取|力争|保证在|可能在|约[我你])"
    f"|(?P<future>{_WILL}|(?:{_MODAL}|(?<![主纪摘纲])要)[于在]|(?:推迟|延期|延长|持续|改)[到至])"
    "|(?P<past>曾|已经?[于在]|早在|自从)"
)
_AFTER = re.compile(
    "(?P<future>^再?见[吧啦哦]?$)|(?P<planned>(?<=[^的了是酒网贴])吧$)"
    f"|(?P<likely>{_WILL}|^就能|(?:^|(?<=[就还也才能我你他她们]))(?:会(?![见议谈晤面上后场员长])|要(?!求)))"
    f"|(?P<past>{_PAST})"
)
_TENSES = {"past": PAST, "likely": LIKELY_FUTURE, "planned": PLANNED, "future": FUTURE}
PAST_CUE = re.compile(_PAST)


def clause_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What a time's clause says before it and after it."""
    before = _BREAK.split(text[max(start - _WINDOW, 0) : start])[-1]
    return before, _BREAK.split(text[end : end + _WINDOW].lstrip(",)"))[0]


def tense_around(text: str, start: int, end: int) -> int:
    """The nearest cue before the time in its clause decides, else the first one after it."""
    before, after = clause_around(text, start, end)
    cues = list(_BEFORE.finditer(before))
    cue = cues[-1] if cues else _AFTER.search(after)
    return _TENSES[str(cue.lastgroup)] if cue else UNMARKED
