"""Causes and topic chains. They are derived from the layers, and never stored."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from ..text.segment import segment
from .build import Entry, build_span
from .labels import ROLES
from .record import RELATION_LAYERS, Record
from .types import _brief


@dataclass(frozen=True, repr=False)
class Cause:
    """`cue` holds the relation words, and is empty when the text has none."""

    cause: Span
    effect: Span
    cue: tuple[Span, ...] = ()
    score: float | None = None

    def __repr__(self) -> str:
        return f"Cause({_brief(self.cause)} → {_brief(self.effect)})"


@dataclass(frozen=True, repr=False)
class TopicChain:
    """`clauses` are the one that names the topic, and then those that lack it."""

    topic: Span
    clauses: tuple[Span, ...]

    def __repr__(self) -> str:
        return f"TopicChain([{_brief(self.topic)}] {' | '.join(map(_brief, self.clauses))})"


class Clauses:
    """A record's clauses, or its text's if it has none."""

    def __init__(self, record: Record) -> None:
        text = record["text"]
        whole = [(0, len(text))] if text.strip() else []
        self.spans = record.get("clauses") or segment(text, record["lang"]).clauses or whole
        self._starts = [start for start, _ in self.spans]

    def index(self, offset: int) -> int:
        """The clause that holds the character, or else the nearest before it."""
        return max(bisect_right(self._starts, offset) - 1, 0)

    def around(self, span: Sequence[int]) -> tuple[int, int]:
        """The clause in which the span starts, or the span itself if it starts in none."""
        start, end = self.spans[self.index(span[0])]
        return (start, end) if start <= span[0] < end else (span[0], span[1])


def find_causes(record: Record) -> list[Record] | None:
    """An entry per pair of arguments that any layer calls a cause. The surest one sets the direction."""
    layers = [record[layer] for layer in RELATION_LAYERS if layer in record]
    if not layers:
        return None
    pairs: dict[tuple[int, ...], list[Entry]] = {}
    for relation in (relation for layer in layers for relation in layer):
        if relation["label"] and set(_roles(relation)) == set(ROLES["cause"]):
            pairs.setdefault((*relation["arg2"], *relation["arg1"]), []).append(relation)
    causes = []
    for _, relations in sorted(pairs.items()):
        best = max(relations, key=lambda relation: relation.get("score") or 0)
        sides = dict(zip(_roles(best), (best["arg1"], best["arg2"]), strict=True))
        cue = sorted({tuple(word) for relation in relations for word in relation.get("connectives", ())})
        causes.append({**sides, "cue": cue, "score": best.get("score")})
    return causes


def _roles(relation: Entry) -> Sequence[str]:
    return relation.get("roles") or ROLES.get(relation.get("subtype") or relation["label"], ())


def gaps_by_topic(record: Record) -> dict[Any, list[Entry]]:
    """The missing topics under their topic's offsets, in text order. Unstated ones come last, under None."""
    groups: dict[Any, list[Entry]] = {}
    for gap in sorted(record["missing_topics"], key=lambda gap: gap["clause"][0]):
        groups.setdefault(tuple(gap["topic"]) if gap.get("topic") else None, []).append(gap)
    return {topic: groups[topic] for topic in sorted(groups, key=lambda topic: (topic is None, topic))}


def find_topic_chains(record: Record) -> list[Record] | None:
    if "missing_topics" not in record:
        return None
    clauses = Clauses(record)
    return [
        {"topic": topic, "clauses": [clauses.around(topic), *(gap["clause"] for gap in gaps)]}
        for topic, gaps in gaps_by_topic(record).items()
        if topic
    ]


def build_cause(doc: Doc, entry: Entry) -> Cause:
    cue = tuple(build_span(doc, word) for word in entry["cue"])
    return Cause(build_span(doc, entry["cause"]), build_span(doc, entry["effect"]), cue, entry["score"])


def build_topic_chain(doc: Doc, entry: Entry) -> TopicChain:
    return TopicChain(build_span(doc, entry["topic"]), tuple(build_span(doc, c) for c in entry["clauses"]))
