from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..classic.method import Method
from ..models.reading import Reading
from ..models.tasks.events import TRIGGER_OUTPUTS
from ..results.build import build_timeline
from ..results.extensions import span_offsets
from ..results.types import Timeline
from .base import DiscourseComponent
from .factories import factory


class EventTimeline(DiscourseComponent):
    """Events, times and their order, in `doc._.timeline`."""

    task_name = "event_timeline"

    @property
    def triggers(self) -> str:
        return self._triggers

    @triggers.setter
    def triggers(self, style: str) -> None:
        if style not in TRIGGER_OUTPUTS:
            raise ValueError(f"`triggers` is one of {', '.join(TRIGGER_OUTPUTS)}, not {style!r}.")
        self._triggers = style

    @property
    def task(self) -> Any:
        task = super().task
        task.triggers = self.triggers
        return task

    def analyse(self, reading: Reading, doc: Doc | None = None) -> dict[str, Any]:
        return self.revised(self.task.predict(reading, self.threshold), reading, doc)

    def order(self, doc: Doc, triggers: Iterable[Span]) -> Timeline:
        """A timeline with one event per trigger, in text order. The Doc is unchanged."""
        offsets = sorted(span_offsets(doc, trigger) for trigger in triggers)
        return build_timeline(doc, self.order_offsets(doc, offsets), self.read(doc).source_clauses)

    def order_offsets(self, doc: Doc, triggers: list[list[int]]) -> dict[str, Any]:
        """`order` on character offsets in text order, with the record's timeline as the result."""
        reading = self.read_around(doc) if triggers else self.read(doc)
        timeline = self.task.order(reading, list(map(reading.locate_word, triggers)), [1.0] * len(triggers))
        for event, trigger in zip(timeline["events"], triggers, strict=True):
            event["trigger"] = trigger
        return self.revised({"timeline": timeline}, reading, doc)["timeline"]


@factory("event_timeline", {"trigger_f": 0.5, "order_f": 0.5, "time_value_f": 0.0}, triggers="default")
def make_event_timeline(
    nlp: Language,
    name: str,
    weights: str,
    threshold: float,
    scorer: Callable | None,
    method: Method | None,
    triggers: str,
) -> EventTimeline:
    return EventTimeline(nlp, name, weights, threshold, scorer, method, triggers=triggers)
