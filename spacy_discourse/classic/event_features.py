"""What the pair classifier and the yielding constraints read of events (Zheng, Li and Zhu 2016)."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from ..results.record import Record
from ..text.connectives import table
from ..text.segment import segment
from .maxent import Features, present
from .parse import Parse

_ASPECTS = frozenset(
    "了 过 着 已 已经 曾 曾经 正 正在 将 将要 即将 要 会 刚 刚刚 再 才 就".split()  # noqa: SIM905
)
_FARTHEST = 6


@cache
def _order_words() -> frozenset[str]:
    """The table's words of time, and those of cause, which the paper counts among them."""
    return frozenset(
        w for w, entry in table("zh").items() if entry.pdtb == "Temporal" or "cause" in entry.senses
    )


class Events:
    """The events of one timeline, in text order."""

    def __init__(self, parse: Parse, timeline: Record) -> None:
        self.parse, self.events = parse, timeline["events"]
        self.triggers = [parse.text[slice(*event["trigger"])] for event in self.events]
        self.words = [parse.word_at(event["trigger"]) for event in self.events]
        clauses, sentences = segment(parse.text)
        clause_starts, sentence_starts = [c[0] for c in clauses], [clauses[s.start][0] for s in sentences]
        self.clause = [bisect_right(clause_starts, word.start) for word in self.words]
        self.sentence = [bisect_right(sentence_starts, word.start) for word in self.words]
        # Between each event and the next.
        self.connectives = [
            [word.text for word in parse.words[a.i + 1 : b.i] if word.text in _order_words()]
            for a, b in pairwise(self.words)
        ]
        self._own = [list(self._own_features(event)) for event in range(len(self.events))]

    def _own_features(self, event: int) -> Iterator[str]:
        word, entry, parse = self.words[event], self.events[event], self.parse
        yield from present(
            word=self.triggers[event],
            tag=word.tag,
            before=parse.tag_at(word.i - 1),
            after=parse.tag_at(word.i + 1),
            dependency=word.dep,
            type=entry.get("type"),
            status=entry.get("status"),
        )
        for child in parse.children[word.i]:
            if child.text in _ASPECTS or child.text in _order_words():
                yield f"marker={child.text}"
            elif child.tag == "NT":
                yield "time word"

    def pair(self, a: int, b: int) -> Features:
        """Lexical, syntactic and semantic features of event a against event b, in either order."""
        first, second, way = self.events[a], self.events[b], "forward" if a < b else "backward"
        x, y = self.words[a], self.words[b]
        clauses, sentences = (abs(places[a] - places[b]) for places in (self.clause, self.sentence))
        governs = f"first:{y.dep}" if y.head == x.i else f"second:{x.dep}" if x.head == y.i else ""
        features = present(
            events_apart=(way, min(abs(a - b), _FARTHEST)),
            clauses_apart=(way, min(clauses, _FARTHEST)),
            sentences_apart=(way, min(sentences, _FARTHEST)),
            in_lead=(self.sentence[a] <= 1, self.sentence[b] <= 1),
            governs=(way, governs),
            tags=(way, x.tag, y.tag),
            words=(self.triggers[a], self.triggers[b]),
            same_word=self.triggers[a] == self.triggers[b],
            types=(way, first.get("type"), second.get("type")),
            statuses=(way, first.get("status"), second.get("status")),
        )
        if abs(a - b) == 1:
            features |= {f"{way} over {word}": 1.0 for word in self.connectives[min(a, b)]}
        return features | {f"{side} {name}": 1.0 for side, e in enumerate((a, b), 1) for name in self._own[e]}

    def cues(self, kind: str, i: int, j: int) -> list[str]:
        """What a yielding constraint on the pair i < j could rest on. A trigger's word is its type."""
        if kind == "types":
            return [f"{self.triggers[i]} {self.triggers[j]}"]
        return self.connectives[i] if j == i + 1 else []
