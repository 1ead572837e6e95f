"""Missing topics: whether a clause lacks one and of what kind, then where the phrase ends and starts."""

from collections.abc import Iterator

import numpy as np

from ...results.labels import TOPIC_SOURCES
from ...results.record import Record, is_complete
from ..head import HeadSize
from ..items import NOTHING, Items, Lesson, answers, bucket, choice_lesson, clamp, cross, make_items
from ..reading import Reading, columns, ranges
from .base import Task, rounded

# How far back a topic is sought, in characters, and how long it can be. Inherited ones reach further.
_REACH = 120
_MAX_LENGTH = 40
# Chosen on dev: a wrong `unstated` is handed down the whole run of clauses after it.
_DOUBT_OF_UNSTATED = 0.6
_SOURCE_NUMBERS = {source: number for number, source in enumerate(TOPIC_SOURCES)}

Question = tuple[Items, np.ndarray, np.ndarray]


class TopicTask(Task):
    name = "missing_topic"
    layers = ("missing_topics",)
    sizes = {
        "gap": HeadSize(128, 2048, 2.0),
        "end": HeadSize(96, 2048, 2.0),
        "start": HeadSize(64, 2048, 0.5),
    }

    def predict(self, reading: Reading) -> Record:
        gaps = self._gaps(reading) if reading.clauses else {}
        inherits = {
            clause for clause, (source, _) in gaps.items() if source == "subject" and clause - 1 in gaps
        }
        sought = {c: source for c, (source, _) in gaps.items() if source != "unstated" and c not in inherits}
        topics = self._find(reading, sought) if sought else {}
        entries = []
        for clause, (source, score) in gaps.items():
            if clause in inherits:
                topics[clause] = topics.get(clause - 1)
            topic = topics.get(clause)
            entry = {"topic": topic, "source": source if topic else "unstated", "score": rounded(score)}
            entries.append({"clause": reading.source_clauses[clause], **entry})
        return {"missing_topics": entries}

    def sources(self, reading: Reading) -> tuple[list[str], np.ndarray, np.ndarray]:
        """For every clause: its source if it lacks a topic, that source's probability, and a gap's."""
        labels = self.head("gap").labels["source"]
        chances = self.ask("gap", reading, gap_items(reading))["source"] * np.array([bool(x) for x in labels])
        best = (chances * [_DOUBT_OF_UNSTATED if x == "unstated" else 1 for x in labels]).argmax(axis=1)
        return [labels[column] for column in best], chances[np.arange(len(best)), best], chances.sum(axis=1)

    def _gaps(self, reading: Reading) -> dict[int, tuple[str, float]]:
        """The clauses that lack a topic, each with its likeliest source and that source's probability."""
        sources, scores, lacks = self.sources(reading)
        return {c: (sources[c] if c else "unstated", scores[c]) for c in (lacks > 0.5).nonzero()[0].tolist()}

    def _find(self, reading: Reading, sources: dict[int, str]) -> dict[int, list[int] | None]:
        clauses = np.array(list(sources))
        items, contests, chars = _end_items(reading, clauses, list(sources.values()))
        best = self.choose("end", reading, items, contests)
        clauses, lasts = clauses[contests[best]], chars[best]
        items, contests, chars = _start_items(reading, clauses, lasts)
        firsts = chars[self.choose("start", reading, items, contests)]
        spans = zip(clauses.tolist(), firsts.tolist(), lasts.tolist(), strict=True)
        return {clause: reading.offsets((first, last + 1)) for clause, first, last in spans}

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        entries = record.get("missing_topics")
        if entries is None:
            return
        clauses = reading.clause_at(columns([reading.locate(entry["clause"]) for entry in entries])[0])
        golds: list[str | None] = [NOTHING if is_complete(record, "missing_topics") else None] * len(
            reading.clauses
        )
        for clause, entry in zip(clauses, entries, strict=True):
            golds[clause] = entry.get("source")
        yield "gap", Lesson(gap_items(reading), {"source": answers(golds)})
        stated = [index for index, entry in enumerate(entries) if entry.get("topic") and clauses[index]]
        if stated:
            firsts, ends = columns([reading.locate(entries[index]["topic"]) for index in stated])
            sources = [entries[index].get("source") or "other" for index in stated]
            items, contests, chars = _end_items(reading, clauses[stated], sources)
            yield "end", choice_lesson(items, contests, chars == ends[contests] - 1)
            items, contests, chars = _start_items(reading, clauses[stated], ends - 1)
            yield "start", choice_lesson(items, contests, chars == firsts[contests])


def gap_items(reading: Reading) -> Items:
    starts, ends = reading.starts, reading.ends
    clauses = np.arange(len(starts))
    before = np.maximum(clauses - 1, 0)
    opening = reading.code_at(starts)
    features = [
        opening,
        cross(opening, reading.code_at(starts + 1)),
        cross(reading.code_at(starts - 1), clauses > 0),
        bucket(ends - starts),
    ]
    left = reading.rows((starts[before], ends[before]), starts[before], ends[before] - 1)
    return make_items(left, reading.rows((starts, ends), starts, starts - 1), features)


def _end_items(reading: Reading, clauses: np.ndarray, sources: list[str]) -> Question:
    """Every character that could end each clause's topic."""
    source = np.array([_SOURCE_NUMBERS.get(name, -1) for name in sources])
    stop = reading.ends[clauses - 1]
    floor = np.where(source == _SOURCE_NUMBERS["object"], reading.starts[clauses - 1], 0)
    chars, gap = ranges(np.maximum(stop - _REACH, floor), stop)
    holder = reading.clause_at(chars)
    usable = (
        (chars >= reading.starts[holder])
        & (chars < reading.ends[holder])
        & (reading.code_at(chars) > ord(" "))
    )
    chars, gap, holder = chars[usable], gap[usable], holder[usable]
    features = [
        cross(source[gap], bucket(clauses[gap] - holder)),
        cross(source[gap], clamp(reading.sentence_of[clauses[gap]] - reading.sentence_of[holder], 0, 3)),
        cross(source[gap], bucket(reading.ends[holder] - chars)),
        cross(source[gap], bucket(chars - reading.starts[holder])),
        reading.piece_at(chars + 1) == reading.piece_at(chars),
        reading.code_at(chars),
        reading.code_at(chars + 1),
    ]
    left, left_index = reading.piece_rows(chars, [0, 1])
    starts = reading.starts[clauses]
    right = reading.rows((starts, reading.ends[clauses]), starts)
    return make_items(left, right, features, (left_index, gap)), gap, chars


def _start_items(reading: Reading, clauses: np.ndarray, lasts: np.ndarray) -> Question:
    """Every character that could start the topics that end at `lasts`."""
    opening = np.minimum(reading.starts[reading.clause_at(lasts)], lasts)
    chars, gap = ranges(np.maximum(lasts + 1 - _MAX_LENGTH, opening), lasts + 1)
    features = [
        cross(bucket(lasts[gap] - chars), chars == opening[gap]),
        reading.piece_at(chars - 1) == reading.piece_at(chars),
        reading.code_at(chars),
        reading.code_at(chars - 1),
    ]
    left, left_index = reading.piece_rows(chars, [0, -1])
    right = reading.rows(lasts, (reading.starts[clauses], reading.ends[clauses]))
    return make_items(left, right, features, (left_index, gap)), gap, chars
