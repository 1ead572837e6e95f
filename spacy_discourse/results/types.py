"""What the components return. Results are frozen, and print as a person would say them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from spacy.tokens import Span

from ..text.times import bounds
from .ordering import EventOrder


def _brief(span: Span, limit: int = 30) -> str:
    text = " ".join(span.text.split())
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


@dataclass(frozen=True, repr=False)
class Relation:
    """`arg1` precedes `arg2`. Labels that were not predicted have no `score`."""

    arg1: Span
    arg2: Span
    label: str
    subtype: str | None = None
    roles: tuple[str, ...] | None = None
    score: float | None = None
    scores: Mapping[str, float] = field(default_factory=dict, hash=False)
    connectives: tuple[Span, ...] = ()

    @property
    def marking(self) -> str:
        """`full`, `partial` or `none`: how many of the arguments carry a relation word."""
        sides = {word.start_char < self.arg1.end_char for word in self.connectives}
        return ("none", "partial", "full")[len(sides)]

    def __repr__(self) -> str:
        label = f"{self.label}/{self.subtype}" if self.subtype else self.label
        return f"Relation({_brief(self.arg1)} <{label}> {_brief(self.arg2)})"


@dataclass(frozen=True, repr=False)
class Frame:
    """`name` is None when no known frame fits."""

    target: Span
    name: str | None
    score: float | None = None
    core: bool = False

    def __repr__(self) -> str:
        return f"Frame({self.target.text}: {self.name or 'unnamed'}{', core' if self.core else ''})"


@dataclass(frozen=True, repr=False)
class MissingTopic:
    clause: Span
    topic: Span | None
    source: str
    score: float | None = None
    _completed: str = ""

    @property
    def completed(self) -> str:
        """The clause with its topic in place."""
        return self._completed

    def __repr__(self) -> str:
        return (
            f"MissingTopic([{self.topic.text if self.topic else '?'}] {_brief(self.clause)}, {self.source})"
        )


@dataclass(frozen=True, repr=False)
class Time:
    """The period runs from `start` to just before `end`. These and `value` are None if it is unresolved."""

    span: Span
    value: str | None

    @property
    def start(self) -> datetime | None:
        return bounds(self.value)[0] if self.value else None

    @property
    def end(self) -> datetime | None:
        return bounds(self.value)[1] if self.value else None

    def __repr__(self) -> str:
        return f"Time({self.span.text} = {self.value or '?'})"


@dataclass(frozen=True, repr=False)
class Event:
    trigger: Span
    type: str | None
    status: str | None
    time: Time | None
    score: float | None
    clause: Span = field(compare=False)
    _chain: Sequence["Event"] = field(default=(), compare=False)

    @property
    def mentions(self) -> tuple["Event", ...]:
        """The other events of the timeline that name this same happening."""
        return tuple(event for event in self._chain if event is not self)

    def __repr__(self) -> str:
        facts = [self.type, self.status, (self.time.value or self.time.span.text) if self.time else None]
        return f"Event({self.trigger.text}: {', '.join(filter(None, facts))})"


@dataclass(frozen=True, repr=False)
class Timeline:
    """`events` are in text order. Iterating gives them earliest first."""

    events: tuple[Event, ...]
    times: tuple[Time, ...]
    _order: EventOrder = field(compare=False)

    @cached_property
    def _indices(self) -> dict[Span, int]:
        return {event.trigger: index for index, event in enumerate(self.events)}

    def relation(self, a: Event, b: Event) -> str:
        """`before`, `after`, `overlap` or `unknown`."""
        for event in (a, b):
            if getattr(event, "trigger", None) not in self._indices:
                raise ValueError(f"{event!r} is not an event of this timeline.")
        return self._order.relation(self._indices[a.trigger], self._indices[b.trigger])

    def to_networkx(self) -> Any:
        """A DiGraph of the `before` edges that no others imply. Nodes are indices into `events`.

        Attributes are plain strings and numbers, and absent where unknown, so that GraphML can hold them.
        """
        import networkx

        graph = networkx.DiGraph()
        for index, event in enumerate(self.events):
            attributes = {
                "text": event.trigger.text,
                "clause": event.clause.text,
                "start_char": event.trigger.start_char,
                "end_char": event.trigger.end_char,
                "type": event.type,
                "status": event.status,
                "date": event.time.value if event.time else None,
                "score": event.score,
                "chain": self._indices[event._chain[0].trigger] if event._chain else index,
            }
            graph.add_node(index, **{key: value for key, value in attributes.items() if value is not None})
        edges = [(i, j) for i, j, relation in self._order.edges() if relation == "before"]
        graph.add_edges_from(edges, relation="before")
        return graph

    def __iter__(self) -> Iterator[Event]:
        return (self.events[index] for index in self._order.earliest_first())

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        return f"Timeline({', '.join(event.trigger.text for event in self)})"
