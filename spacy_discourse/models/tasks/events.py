"""Events: their triggers, types, statuses and times, which of them corefer, and their order."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from ...decoding.blocks import blocks, solve_blocks
from ...decoding.order import all_pairs
from ...results.ordering import OVERLAP, RELATIONS, UNKNOWN, first_members
from ...results.record import Record, event_order, is_complete
from ...text.normalize import Offsets
from ...text.times import TimeMention, find_times, narrow_bounds
from ..head import HeadSize
from ..items import NO_YES, Items, Lesson, answers, choice_lesson, numbered_answers, winners
from ..reading import Reading
from .base import Task, rounded
from .event_items import event_pairs, pair_items, time_items
from .tagging import TAGGER_SIZE, tagged_words, tagging_items, tagging_lesson, word_items

# Corpora that order only some pairs nearly always agree with the text's order, so they count for less.
_PARTIAL_ORDER_WEIGHT = 0.3
# CEC's triggers agree with the guideline's at only 71 F1, so they have an output of their own.
TRIGGER_OUTPUTS = {"default": "tag", "cec": "cec"}
# Chosen on dev. The default leans to recall, since a threshold can drop events and nothing can add them.
_TRIGGER_BONUS = {"default": 0.25, "cec": -0.75}
_DOUBT = 0.2
# Straight after these words, 99 in 100 labelled events did not happen. The model chooses among the rest.
_NOT_A_FACT = re.compile(
    "(?:(?<![淹沉埋吞出覆隐])没[有能]?|未[能曾]?|无法|不[曾会予再]|拒绝|险些|差点儿?|可能会?|也许|涉嫌|疑似|打算|将要)[被再]?$"
)
# Chosen on dev: a flashback that is missed costs a reader more than an overlap that is put in order.
_ORDER_BONUS = {"before": 0.25, "after": 0.75}
_COST_OF_NO_TIME = 0.8  # chosen on dev, for the F1 of the links


class EventTask(Task):
    name = "event_timeline"
    layers = ("timeline",)
    sizes = {
        "trigger": TAGGER_SIZE,
        "event": HeadSize(96, 2048, 0.5),
        "time": HeadSize(64, 512),
        "pair": HeadSize(128, 512, 0.3),
    }
    triggers = "default"

    def predict(self, reading: Reading, threshold: float = 0.0) -> Record:
        if not reading.clauses:
            return {"timeline": self.order(reading, [], [])}
        tags = self.ask("trigger", reading, tagging_items(reading)).get(TRIGGER_OUTPUTS[self.triggers])
        if tags is None:
            raise ValueError(f"These weights were not trained on {self.triggers} triggers.")
        words, chances = tagged_words(reading, tags, _TRIGGER_BONUS[self.triggers])
        sure = [rounded(chance) >= threshold for chance in chances]
        return {"timeline": self.order(reading, list(compress(words, sure)), list(compress(chances, sure)))}

    def order(self, reading: Reading, triggers: Sequence[Offsets], chances: Sequence[float]) -> Record:
        """The timeline of triggers in text order."""
        times = find_times(reading.text, reading.date)
        timeline: Record = {
            "times": [{"span": reading.offsets(time[:2]), "value": time.value} for time in times]
        }
        timeline |= {"events": [], "order": [], "same": []}
        if not triggers:
            return timeline
        kinds = self.ask("event", reading, word_items(reading, triggers))
        # Showing a denied or feared event as a fact is the worse mistake.
        if (happened := self.head("event").column_of["status"].get("happened")) is not None:
            denied = [_NOT_A_FACT.search(reading.text, max(0, start - 5), start) for start, _ in triggers]
            kinds["status"][:, happened] *= [0 if cue else _DOUBT for cue in denied]
        types, statuses = (self.best_labels("event", output, kinds) for output in ("type", "status"))
        links = self._link_times(reading, triggers, times)
        timeline["events"] = [
            {
                "trigger": reading.offsets(word),
                "type": kind,
                "status": status,
                "time": link,
                "score": rounded(chance),
            }
            for word, kind, status, link, chance in zip(
                triggers, types, statuses, links, chances, strict=True
            )
        ]
        # These lie within the values' bounds, so the order that they force agrees with the stored dates.
        periods = [
            narrow_bounds(reading.text, start, end, value) if value else None for start, end, value in times
        ]
        intervals = [None if link is None else periods[link] for link in links]
        # A plan and its fulfilment, or a claim and its denial, must not be merged into one event.
        scored = (
            (block, log_probs, [(i, j) for i, j in corefs if statuses[block[i]] == statuses[block[j]]])
            for block, log_probs, corefs in self.pair_scores(reading, triggers, times)
        )
        timeline["order"], timeline["same"] = solve_blocks(scored, intervals)
        return timeline

    def _link_times(
        self, reading: Reading, triggers: Sequence[Offsets], times: list[TimeMention]
    ) -> list[int | None]:
        if not times:
            return [None] * len(triggers)
        items, contests, candidates = time_items(reading, triggers, times)
        scores = self.head("time").scores(reading.vectors, items)[:, 0] - _COST_OF_NO_TIME * (candidates < 0)
        return [None if time < 0 else time for time in candidates[winners(scores, contests)].tolist()]

    def pair_scores(
        self, reading: Reading, triggers: Sequence[Offsets], times: list[TimeMention]
    ) -> Iterator[tuple[range, np.ndarray, list[list[int]]]]:
        """Each block of two or more events, its pairs' log probabilities, and its coreferent pairs."""
        if len(triggers) < 2:
            return
        chances = self.ask("pair", reading, pair_items(reading, triggers, times))
        columns = [self.head("pair").labels["order"].index(relation) for relation in RELATIONS]
        orders, corefers, done = np.log(chances["order"][:, columns] + 1e-9), chances["same"][:, 1] > 0.5, 0
        orders += [_ORDER_BONUS.get(relation, 0) for relation in RELATIONS]
        for block in blocks(len(triggers)):
            pairs = all_pairs(len(block))
            rows = slice(done, done := done + len(pairs))
            log_probs = np.zeros((len(block), len(block), len(RELATIONS)))
            log_probs[pairs[:, 0], pairs[:, 1]] = orders[rows]
            yield block, log_probs, pairs[corefers[rows]].tolist()

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        timeline = record.get("timeline")
        if timeline is None:
            return
        events = timeline["events"]
        triggers = [reading.locate(event["trigger"]) for event in events]
        if is_complete(record, "timeline"):
            is_cec = record.get("meta", {}).get("dataset") == "cec"
            yield (
                "trigger",
                tagging_lesson(reading, triggers, TRIGGER_OUTPUTS["cec" if is_cec else self.triggers]),
            )
        if not events:
            return
        kinds = {output: answers([event.get(output) for event in events]) for output in ("type", "status")}
        yield "event", Lesson(word_items(reading, triggers), kinds)
        times = find_times(reading.text, reading.date)
        thorough = not {"timeline", "timeline.order"} & set(record.get("partial", ()))
        if thorough and times:
            yield "time", _time_lesson(reading, triggers, times, timeline)
        if len(events) > 1 and (thorough or timeline.get("order") or timeline.get("same")):
            yield "pair", _pair_lesson(pair_items(reading, triggers, times), timeline, thorough)


def _time_lesson(
    reading: Reading, triggers: Sequence[Offsets], times: list[TimeMention], timeline: Record
) -> Lesson:
    def found(event: Record) -> int:
        """The labelled time among those found; -1 for none, and -2 if it was not found."""
        if event.get("time") is None:
            return -1
        start, end = reading.locate(timeline["times"][event["time"]]["span"])
        return next((index for index, time in enumerate(times) if time.start < end and start < time.end), -2)

    items, contests, candidates = time_items(reading, triggers, times)
    return choice_lesson(
        items, contests, np.array([found(e) for e in timeline["events"]])[contests] == candidates
    )


def _pair_lesson(items: Items, timeline: Record, thorough: bool) -> Lesson:
    order, count = event_order(timeline), len(timeline["events"])
    firsts, seconds = event_pairs(count)
    pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
    golds = np.array([RELATIONS.index(order.relation(i, j)) for i, j in pairs])
    chain = np.array(first_members(count, timeline.get("same", ())))
    corefers = (chain[firsts] == chain[seconds]).astype(int)
    if not thorough:
        corefers[(golds >= OVERLAP) & (corefers == 0)] = -1
        golds[golds == UNKNOWN] = -1
    weight = 1.0 if thorough else _PARTIAL_ORDER_WEIGHT
    by_output = {
        "order": numbered_answers(RELATIONS, golds, weight),
        "same": numbered_answers(NO_YES, corefers, weight),
    }
    return Lesson(items, by_output)
