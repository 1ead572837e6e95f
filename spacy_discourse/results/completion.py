"""A clause with its missing topic put back."""

import re

from ..text.connectives import find_connectives
from ..text.normalize import normalize

# Conjunctions that a subject follows. It precedes adverbs, and verbs such as 导致.
_CONJUNCTIONS = """但 但是 可是 然而 不过 而 所以 因此 因而 为此 于是 因为 由于 如果 假如 要是 即使
虽然 尽管 既然 只要 那么 而且 并且 况且 何况 或者 否则 不然 然后 随后 接着 此后 后来 此外 同时
与此同时 可见 结果 总之"""
_BEFORE_THE_TOPIC = frozenset(_CONJUNCTIONS.split())
# These join two predicates of one subject, so a clause that stands alone has no use for them.
_LEFT_OUT = frozenset({"并", "且", "而是", "从而", "进而", "以便", "以免", "以致", "以至于", "以期"})
_ONE_WORD = re.compile("并(?:[非肩]|排(?![除查名])|入(?![住选])|称为)|因此[事案]")
_WRAP = re.compile(r"(?<=[!-~])(\s+)(?=[!-~])|(?<!\s)[^\S\r\n]*+[\r\n]\s*")


def complete(clause: str, topic: str) -> str:
    """所以 + 他 + 没来, on one line."""
    if topic:
        word, end = _opening(clause)
        kept = clause[:end] if word in _BEFORE_THE_TOPIC else ""
        clause = kept + topic + clause[end:]
    return _WRAP.sub(lambda wrap: " " if wrap[1] else "", clause)


def topic_place(clause: str) -> int:
    word, end = _opening(clause)
    return end if word in _BEFORE_THE_TOPIC else 0


def _opening(clause: str) -> tuple[str, int]:
    """The conjunction that a topic cannot precede, if one opens the clause, and where it ends."""
    normalized = normalize(clause)
    mentions = find_connectives(normalized.text, [(0, len(normalized.text))], "zh")[0]
    if mentions and mentions[0].start == 0 and not _ONE_WORD.match(normalized.text):
        word = mentions[0].connective.word
        if word in _BEFORE_THE_TOPIC or word in _LEFT_OUT:
            return word, normalized.to_source((0, mentions[0].end))[1]
    return "", 0
