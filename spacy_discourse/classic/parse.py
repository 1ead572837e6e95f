"""The host pipeline's words, tags and dependencies, found by character offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Doc

from ..results.record import Record

HOSTS = {"zh": "zh_core_web_sm", "en": "en_core_web_sm"}
VECTORS_HOST = "zh_core_web_md"


class Word(NamedTuple):
    """`i` and `head` count the Doc's tokens."""

    i: int
    start: int
    end: int
    text: str
    lemma: str
    tag: str
    pos: str
    dep: str
    head: int


def is_parsed(doc: Doc) -> bool:
    return all(doc.has_annotation(attribute) for attribute in ("TAG", "POS", "DEP"))


def how_to_install(host: str) -> str:
    return f"`python -m spacy download {host}`, or `spacy-model-{host}` from conda-forge"


class Parse:
    def __init__(self, doc: Doc) -> None:
        if not is_parsed(doc):
            host = HOSTS[doc.lang_]
            raise ValueError(
                f"A paper's method needs a tagger and a parser before it, and this Doc has no parse. Install "
                f"{host} ({how_to_install(host)}), add the component to that pipeline, and use `nlp(text)`."
            )
        self.lang, self.text, self.vectors = doc.lang_, doc.text, doc.vocab.vectors
        self.words = [
            Word(t.i, t.idx, t.idx + len(t), t.text, t.lemma_ or t.text, t.tag_, t.pos_, t.dep_, t.head.i)
            for t in doc
        ]
        self._starts, self._ends = [w.start for w in self.words], [w.end for w in self.words]

    def within(self, span: Sequence[int]) -> list[Word]:
        """The words that share a character with the span."""
        words = self.words[bisect_right(self._ends, span[0]) : bisect_left(self._starts, span[1])]
        return [word for word in words if not word.text.isspace()]

    def word_at(self, span: Sequence[int]) -> Word:
        """The word that covers most of the span: a trigger's edges need not be the host's."""
        words = self.within(span) or self.words[-1:]
        return max(words, key=lambda word: min(word.end, span[1]) - max(word.start, span[0]))

    def tag_at(self, i: int) -> str:
        return self.words[i].tag if 0 <= i < len(self.words) else ""

    @cached_property
    def children(self) -> list[list[Word]]:
        children: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head != word.i:
                children[word.head].append(word)
        return children

    def phrase(self, head: Word, span: Sequence[int]) -> list[Word]:
        """The word and all that depends on it inside the span, in text order."""
        found = [head]
        for word in found:
            found += [child for child in self.children[word.i] if span[0] <= child.start < span[1]]
        return sorted(found)


class Labelled(NamedTuple):
    parse: Parse
    record: Record
