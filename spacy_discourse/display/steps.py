"""A record's timeline as a list."""

from typing import NamedTuple

from ..results.build import Entry
from ..results.record import event_order


class Step(NamedTuple):
    """`number` counts events in text order. `to_previous` is the relation to the step before."""

    number: int
    event: Entry
    time: Entry
    to_previous: str | None


def earliest_first(timeline: Entry) -> list[Step]:
    order = event_order(timeline)
    steps: list[Step] = []
    for number in order.earliest_first():
        event = timeline["events"][number]
        time = {} if event.get("time") is None else timeline["times"][event["time"]]
        steps.append(Step(number, event, time, order.relation(number, steps[-1].number) if steps else None))
    return steps


def times_without_events(timeline: Entry) -> list[Entry]:
    used = {event.get("time") for event in timeline["events"]}
    return [time for index, time in enumerate(timeline.get("times", ())) if index not in used]


# How both pictures mark a step's relation to the one above it.
ORDER_MARKS = {"after": ("↓", "later"), "overlap": ("=", "same time"), "unknown": ("?", "order unknown")}
