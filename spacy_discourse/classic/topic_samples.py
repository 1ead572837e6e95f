"""A clause that lacks its topic, and the verb, subject and object before it, from the host's parse."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from .parse import Parse, Word

Span = Sequence[int]

_SUBJECTS = ("nsubj", "nsubjpass", "nmod:topic")
_NOMINAL = ("NN", "NR", "PN")
# The labels of a verb that only modifies another word.
_MODIFIERS = ("acl", "amod", "aux:modal", "advmod:rcomp", "compound:nn", "compound:vc", "advmod", "case")
# In clauses: how far back a subject is sought.
_REACH = 6


class Phrase(NamedTuple):
    head: Word
    words: list[Word]

    @property
    def span(self) -> list[int]:
        return [self.words[0].start, self.words[-1].end]


class Sample(NamedTuple):
    """`verb` governs `object`, and `following` is the word after it. `closing` stands between the clauses."""

    previous: list[Word]
    clause: list[Word]
    verb: Word | None
    following: Word | None
    subject: Phrase | None
    object: Phrase | None
    closing: str

    @property
    def opener(self) -> Word | None:
        return self.clause[0] if self.clause else None

    @property
    def predicate(self) -> Word | None:
        return _predicate(self.clause)


def clause_number(clauses: Sequence[Span], clause: Span) -> int:
    return min(bisect_left(clauses, clause[1], key=lambda span: span[1]), len(clauses) - 1)


def make_sample(parse: Parse, clauses: Sequence[Span], number: int, inherited: Span | None) -> Sample:
    """`inherited` is the topic that completes the previous clause, if that lacks one too."""
    before = clauses[number - 1] if number else (0, 0)
    previous = parse.within(before)
    verb, head = _verb_and_object(parse, previous)
    following = next((word for word in previous if verb and word.i > verb.i), None)
    found = Phrase(head, parse.phrase(head, (verb.end, head.end))) if verb and head else None
    if inherited and (words := parse.within(inherited)):
        subject: Phrase | None = Phrase(words[-1], words)
    else:
        earlier = reversed(clauses[max(0, number - _REACH) : number])
        subject = next(filter(None, (_subject(parse, span) for span in earlier)), None)
    closing = parse.text[before[1] : clauses[number][0]].strip()[:1]
    return Sample(
        previous,
        parse.within(clauses[number]),
        verb or _predicate(previous),
        following,
        subject,
        found,
        closing,
    )


def _predicate(words: list[Word]) -> Word | None:
    verbs = [word for word in words if word.tag.startswith("V")]
    return next((verb for verb in verbs if verb.dep not in _MODIFIERS), verbs[0] if verbs else None)


def _subject(parse: Parse, span: Span) -> Phrase | None:
    head = next((word for word in parse.within(span) if word.dep in _SUBJECTS), None)
    return head and Phrase(head, parse.phrase(head, (span[0], head.end)))


def _verb_and_object(parse: Parse, words: list[Word]) -> tuple[Word | None, Word | None]:
    """The clause's last object. The parser often hangs a new branch's topic on the next clause's verb, so
    a noun that ends the clause is an object whatever its label."""
    for word in reversed(words):
        if word.dep == "dobj" and words[0].i <= word.head < word.i:
            return parse.words[word.head], word
        if word.tag in _NOMINAL and word is words[-1]:
            own = {part.i for part in parse.phrase(word, (words[0].start, word.end)) if part.dep != "cop"}
            verbs = [verb for verb in words if verb.tag.startswith("V") and verb.i not in own]
            if verb := verbs[-1] if verbs else _predicate(words):
                return verb, word
    return None, None
