"""The rows of every table."""

from collections.abc import Iterable, Iterator
from functools import partial

from ..scoring.layers import count_compound, count_topics
from ..scoring.timeline import (
    agrees_at_grain,
    count_coreference,
    count_time_links,
    count_time_values,
    ordered_pairs,
)
from . import baselines as b
from . import event_baselines as e
from . import measures as m
from .figures import CALIBRATION_ERROR, Row
from .measures import Measure, given_labels, pair_order, part_of, placed
from .predictions import CEC_STYLE, GIVEN, RAW

IMPLICIT, COMPOUND, FRAME = "implicit_relations", "compound_relations", "frame_relations"
TOPICS, TIMELINE = "missing_topics", "timeline"
THRESHOLDS = (0.5, 0.7, 0.9)
_BOTH, _PRF = "accuracy / macro-F1", "precision / recall / F1"
_OURS = ("own", "own-enriched")

_IMPLICIT = Row("Implicit relation", _BOTH, given_labels(IMPLICIT), b.COMMONEST_CLASS)
_COMPOUND = Row("Compound category", _BOTH, given_labels(COMPOUND), b.COMPOUND_TABLE)
_FRAME = Row("Frame relation", _BOTH, given_labels(FRAME), b.FRAME_TABLE)
_FRAME_NAME = Row("Frame identification", "accuracy", given_labels("frames", "name"), b.FREQUENT_FRAME)
_TRIGGER = Row("Trigger, exact span", "F1", placed(TIMELINE, None), e.TRIGGER_WORDS)
_CEC_TRIGGER = _TRIGGER._replace(measure=placed(TIMELINE, None, CEC_STYLE), dataset="cec")
_SOURCE = Row("Source of a missing topic", "accuracy", given_labels(TOPICS, "source"), b.PREVIOUS_SUBJECT)
_RAW_IMPLICIT = Row("Implicit relation", "F1", placed(IMPLICIT), b.COMMONEST_CLASS)
_RAW_COMPOUND = Row("Compound category", "F1", placed(COMPOUND), b.COMPOUND_TABLE)
_RAW_FRAME = Row("Frame relation", "F1", placed(FRAME), b.FRAME_TABLE)
_RAW_FRAME_NAME = Row("Frame target with its frame", "F1", placed("frames", "name"), b.FREQUENT_FRAME)
_GAP = Row("Gap", "F1", part_of(count_topics, "gap", TOPICS), b.INNER_CLAUSES)
_TOPIC = Row("Gap with the right topic", "F1", part_of(count_topics, "topic", TOPICS), b.WHOLE_CLAUSE)
_ORDER = Row("Order", "accuracy", pair_order(), e.TEXT_ORDER)


def _on(row: Row, *datasets: str) -> list[Row]:
    return [row._replace(dataset=dataset) for dataset in datasets]


def _headline() -> Iterator[Row]:
    yield from _on(_IMPLICIT._replace(statistics="accuracy"), "ted-cdb", "gdtb")
    yield from (row._replace(statistics="accuracy") for row in (_COMPOUND, _FRAME))
    yield from (*_on(_FRAME_NAME, "cfn"), _CEC_TRIGGER, *_on(_TRIGGER, "cec", "own"), _SOURCE)


def _implicit() -> Iterator[Row]:
    yield from _on(_IMPLICIT, "ted-cdb", "gdtb", "gdtb-ood", "own")
    yield _RAW_IMPLICIT
    yield from _on(_RAW_IMPLICIT._replace(statistics="recall"), "ted-cdb")


def _compound() -> Iterator[Row]:
    markings = {
        "full": "relation words on both sides",
        "partial": "a relation word on one side",
        "none": "no relation word",
    }
    for dataset in _OURS:
        rows = [_COMPOUND]
        for marking, words in markings.items():
            measure = given_labels(COMPOUND, keep=m.marking(marking))
            rows.append(Row(f"Compound category, {words}", _BOTH, measure, b.COMPOUND_TABLE))
        rows += [
            Row("Compound subtype", _BOTH, given_labels(COMPOUND, "subtype"), b.COMPOUND_TABLE),
            _RAW_COMPOUND,
            Row("Compound subtype", "F1", placed(COMPOUND, "subtype"), b.COMPOUND_TABLE),
            Row(
                "Tree: both arguments exact",
                "F1",
                part_of(count_compound, "compound_tree", COMPOUND),
                b.RIGHT_BRANCHING,
            ),
        ]
        yield from (row._replace(dataset=dataset) for row in rows)
    two_clauses = given_labels(COMPOUND, keep=m.in_two_clauses)
    yield Row("Compound category, two-clause sentences", _BOTH, two_clauses, b.COMPOUND_TABLE, "semeval")


def _frames() -> Iterator[Row]:
    unmarked = Row(
        "Frame relation, unmarked", _BOTH, given_labels(FRAME, keep=m.marking("none")), b.FRAME_TABLE
    )
    for dataset in (*_OURS, "cedcc"):
        yield from (row._replace(dataset=dataset) for row in (_FRAME, unmarked))
    yield _RAW_FRAME
    yield from _on(_FRAME_NAME, "cfn", "own")
    yield Row("Frame target", "F1", placed("frames", None), b.TARGET_WORDS)
    yield _RAW_FRAME_NAME
    yield from (
        Row("Core target", "F1", placed("frames", "core", start), b.FIRST_TARGET) for start in (GIVEN, RAW)
    )


def _topics() -> Iterator[Row]:
    objects = Row(
        "Gap of source `object`", "F1", part_of(count_topics, "topic_object", TOPICS), b.PREVIOUS_SUBJECT
    )
    for dataset in _OURS:
        yield from (row._replace(dataset=dataset) for row in (_GAP, _TOPIC, objects, _SOURCE))
    yield _TOPIC._replace(statistics="recall", dataset="semeval")
    yield Row(
        "Dropped subject, stated earlier or not", "recall", placed(TOPICS, None), b.INNER_CLAUSES, "mzprt"
    )


def triggers(dataset: str) -> list[Row]:
    overlapping = Measure(TIMELINE, RAW, m.count_overlapping_triggers)
    rows = [
        _TRIGGER._replace(statistics=_PRF),
        Row("Trigger, by overlap", _PRF, overlapping, e.TRIGGER_WORDS),
    ]
    if dataset == "cec":
        rows.insert(0, _CEC_TRIGGER._replace(statistics=_PRF))
    return [row._replace(dataset=dataset) for row in rows]


def _events() -> Iterator[Row]:
    yield from (*triggers("cec"), *triggers("own"))
    yield from _on(Row("Event type", _BOTH, given_labels(TIMELINE, "type"), e.COMMONEST_KIND), "cec", "own")
    yield Row("Event status", _BOTH, given_labels(TIMELINE, "status"), e.COMMONEST_KIND)
    for status in ("negated", "possible", "planned"):
        measure = m.count_kept_from_fact(status)
        yield Row(f"`{status}` events not shown as `happened`", "accuracy", measure, e.COMMONEST_KIND)
    yield Row("Coreferent pairs", _PRF, Measure(TIMELINE, GIVEN, count_coreference), e.SAME_WORD)


def _times(with_jionlp: bool) -> Iterator[Row]:
    at_grain = Measure(TIMELINE, RAW, partial(count_time_values, agrees=agrees_at_grain))
    exact = Measure(TIMELINE, RAW, count_time_values)
    rival = e.JIONLP if with_jionlp else e.DOCUMENT_DATE
    for genre in ("news", None):
        yield Row("Time value, at the label's grain", "accuracy", at_grain, rival, genre=genre)
        yield Row("Time value, the very same ISO value", "accuracy", exact, e.DOCUMENT_DATE, genre=genre)
    yield Row("Link from an event to its time", _PRF, Measure(TIMELINE, GIVEN, count_time_links), e.LAST_TIME)


def _order() -> Iterator[Row]:
    readings = {
        "": ordered_pairs,
        ", pair scores without the program": m.unsolved_pairs,
        ", as listed earliest first": m.listed_pairs,
    }
    subsets = {
        "Order in passages told out of order": ("before", "after"),
        "Pairs told in reverse": ("after",),
    }
    for dataset in _OURS:
        for what, labels in subsets.items():
            for how, read in readings.items():
                yield Row(what + how, "accuracy", pair_order(labels, read, True), e.TEXT_ORDER, dataset)
    yield _ORDER._replace(what="Order in all passages")
    yield Row("Pairs that `overlap`", _PRF, pair_order(("overlap",)), e.ALL_OVERLAP)
    yield Row("Pairs of `unknown` order", _PRF, pair_order(("unknown",)), e.ALL_UNKNOWN)
    for dataset in ("wikinews", "grimm"):
        for how, read in readings.items():
            yield Row(f"Order{how}", "accuracy", pair_order(read=read), e.TEXT_ORDER, dataset)


_CLAIMS = [
    ("Implicit relation", m.given_claims(IMPLICIT), b.COMMONEST_CLASS, "ted-cdb"),
    ("Implicit relation", m.given_claims(IMPLICIT), b.COMMONEST_CLASS, "gdtb"),
    ("Implicit relation", m.raw_claims(IMPLICIT), b.COMMONEST_CLASS, "own"),
    ("Compound category", m.given_claims(COMPOUND), b.COMPOUND_TABLE, "own"),
    ("Compound category", m.raw_claims(COMPOUND), b.COMPOUND_TABLE, "own"),
    ("Frame relation", m.given_claims(FRAME), b.FRAME_TABLE, "own"),
    ("Frame relation", m.raw_claims(FRAME), b.FRAME_TABLE, "own"),
    ("Frame identification", m.given_claims("frames", "name"), b.FREQUENT_FRAME, "cfn"),
    ("Frame target with its frame", m.raw_claims("frames", "name"), b.FREQUENT_FRAME, "own"),
    ("Trigger", m.raw_claims(TIMELINE, None), e.TRIGGER_WORDS, "own"),
    ("Gap with its source", m.raw_claims(TOPICS, "source"), b.INNER_CLAUSES, "own"),
]


def _calibration() -> Iterator[Row]:
    for what, claims, baseline, dataset in _CLAIMS:
        yield Row(what, CALIBRATION_ERROR, claims.binned(), baseline, dataset)


def _thresholds() -> Iterator[Row]:
    for what, claims, baseline, dataset in _CLAIMS:
        for least in THRESHOLDS:
            yield Row(
                f"{what}, score ≥ {least}", "precision / recall", claims.at_least(least), baseline, dataset
            )


def _by_genre(genres: Iterable[str]) -> list[Row]:
    rows = (_RAW_IMPLICIT, _RAW_COMPOUND, _RAW_FRAME, _RAW_FRAME_NAME, _TRIGGER, _ORDER, _GAP, _TOPIC)
    return [row._replace(genre=genre) for row in rows for genre in sorted(genres)]


def tables(genres: set[str], with_jionlp: bool) -> dict[str, Iterable[Row]]:
    return {
        "Headline": _headline(),
        "Implicit relations": _implicit(),
        "Compound relations": _compound(),
        "Frames": _frames(),
        "Missing topics": _topics(),
        "Events": _events(),
        "Times": _times(with_jionlp),
        "Order": _order(),
        "Calibration": _calibration(),
        "Score thresholds": _thresholds(),
        "By genre": _by_genre(genres),
    }
