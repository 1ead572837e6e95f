"""Whether the words around a time put it in the past or the future."""

import re

# A cue after the time may belong to another verb, or be a 将 that fronts an object. A plan may be an old one.
PAST, UNMARKED, LIKELY_FUTURE, FUTURE = -1, 0, 1, 2

_WINDOW = 30
_BREAK = re.compile("[,。;!?\n]")
_WILL = "将(?![军领士近其他她它该此这那嫌犯伤])|即将|拟|计划|预计|预定|打算|准备|定于|定在|有望|届时"
_BEFORE = re.compile(
    f"(?P<planned>原定[于在]?|原?计划|暂定|最[快迟晚]|须|要到)"
    f"|(?P<future>{_WILL}|[会要][于在]|(?:推迟|延期|延长|持续|改)[到至])|(?P<past>曾|已经?[于在]|早在|自从)"
)
_AFTER = re.compile(
    f"(?P<future>{_WILL}|(?:^|(?<=[就还也才能我你他她们]))(?:会(?![见议谈晤面上后场员长])|要(?!求)))"
    "|(?P<past>(?<![为除])了|已|曾|以来|说|称|表示|宣布|报道|透露|指出|发生|发表|证实|决定|告诉)"
)


def tense_around(text: str, start: int, end: int) -> int:
    """The nearest cue before the time in its clause decides, else the first one after it."""
    before = _BREAK.split(text[max(start - _WINDOW, 0) : start])[-1]
    after = _BREAK.split(text[end : end + _WINDOW].lstrip(",)"))[0]
    cues = list(_BEFORE.finditer(before))
    cue = cues[-1] if cues else _AFTER.search(after)
    if not cue:
        return UNMARKED
    return PAST if cue["past"] else FUTURE if cues and cue["future"] else LIKELY_FUTURE
