"""Baselines for events and times, and JioNLP."""

import logging
import sys
from bisect import bisect_right
from collections import defaultdict
from contextlib import redirect_stdout
from datetime import date, datetime, time
from itertools import combinations, pairwise

from ..results.dates import read_date
from ..results.record import Record
from .baselines import Baseline, answers
from .datasets import Reader
from .predictions import Answers
from .word_lists import commonest, word_at, word_list

# JioNLP would count from today in an undated text, and its score would change from day to day.
_UNDATED = date(2024, 1, 1)


def _bare_events(gold: Record) -> list[Record]:
    return [{"trigger": event["trigger"]} for event in gold["timeline"]["events"]]


def _on_given(gold: Record, **timeline: object) -> Answers:
    return answers(gold, "timeline", None, {"events": _bare_events(gold), **timeline})


def _trigger_words(training: Reader, dataset: str, gold: Record) -> Answers:
    events = [{"trigger": span} for span in word_list(training, dataset, "timeline").find(gold["text"])]
    return answers(gold, "timeline", {"events": events}, None)


def _commonest_kinds(training: Reader, dataset: str, gold: Record) -> Answers:
    kinds = {field: commonest(training, dataset, "timeline", field) for field in ("type", "status")}
    return _on_given(gold, events=[event | kinds for event in _bare_events(gold)])


def _last_time(training: Reader, dataset: str, gold: Record) -> Answers:
    times = sorted(({"span": t["span"]} for t in gold["timeline"].get("times", ())), key=lambda t: t["span"])
    starts, events = [t["span"][0] for t in times], _bare_events(gold)
    for event in events:
        if earlier := bisect_right(starts, event["trigger"][0]):
            event["time"] = earlier - 1
    return _on_given(gold, events=events, times=times)


def _text_order(training: Reader, dataset: str, gold: Record) -> Answers:
    indices = range(len(gold["timeline"]["events"]))
    unsolved = [[i, "before", j] for i, j in combinations(indices, 2)]
    return _on_given(gold, order=[[i, "before", j] for i, j in pairwise(indices)], unsolved=unsolved)


def _all_overlap(training: Reader, dataset: str, gold: Record) -> Answers:
    return _on_given(gold, same=[list(range(len(gold["timeline"]["events"])))])


def _same_word(training: Reader, dataset: str, gold: Record) -> Answers:
    chains = defaultdict(list)
    for index, event in enumerate(gold["timeline"]["events"]):
        chains[word_at(gold, event["trigger"])].append(index)
    return _on_given(gold, same=list(chains.values()))


def _document_date(training: Reader, dataset: str, gold: Record) -> Answers:
    day = read_date(gold.get("date"))
    times = [{"span": t["span"], "value": day and day.isoformat()} for t in gold["timeline"].get("times", ())]
    return answers(gold, "timeline", {"times": times}, None)


def _jionlp(training: Reader, dataset: str, gold: Record) -> Answers:
    # It prints a banner, and logs a traceback for each phrase that it tries and rejects.
    with redirect_stdout(sys.stderr):
        import jionlp

    base = datetime.combine(read_date(gold.get("date")) or _UNDATED, time())
    logging.disable(logging.ERROR)
    try:
        found = jionlp.ner.extract_time(gold["text"], time_base=base)
    finally:
        logging.disable(logging.NOTSET)
    points = [entity for entity in found if entity["type"] in ("time_point", "time_span")]
    times = [{"span": entity["offset"], "value": jionlp_value(entity["detail"]["time"])} for entity in points]
    return answers(gold, "timeline", {"times": times}, None)


def jionlp_value(ends: list[str]) -> str | None:
    """Its first and last second as a range of minutes. An open range, 今年以来, is taken at its known end."""
    minutes = sorted(end.zfill(19)[:16].replace(" ", "T") for end in ends if "inf" not in end)
    return f"{minutes[0]}/{minutes[-1]}" if minutes else None


TRIGGER_WORDS = Baseline("training trigger words", _trigger_words)
COMMONEST_KIND = Baseline("commonest label", _commonest_kinds)
LAST_TIME = Baseline("last labelled time before it", _last_time)
TEXT_ORDER = Baseline("text order", _text_order)
ALL_OVERLAP = Baseline("every pair", _all_overlap)
ALL_UNKNOWN = Baseline("every pair", lambda training, dataset, gold: _on_given(gold))
SAME_WORD = Baseline("same trigger word", _same_word)
DOCUMENT_DATE = Baseline("the document's date", _document_date)
JIONLP = Baseline("JioNLP", _jionlp)
