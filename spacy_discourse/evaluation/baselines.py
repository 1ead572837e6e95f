"""Baselines for relations, frames and topics. They answer in a model's form, so one metric scores both."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..results.labels import CATEGORY_OF, frame_relation_of
from ..results.record import Record
from ..scoring.places import entries
from ..text.connectives import Guess, Mention, find_connectives, guess_sense
from ..text.normalize import normalize
from ..text.segment import segment, segment_normalized
from .datasets import Reader
from .predictions import CEC_STYLE, GIVEN, RAW, Answers
from .word_lists import commonest, frames_by_word, word_at, word_list


class Baseline(NamedTuple):
    """`answer` takes the training records, the name of the dataset to learn from, and a labelled record."""

    name: str
    answer: Callable[[Reader, str, Record], Answers]


def answers(gold: Record, layer: str, raw: object, given: object) -> Answers:
    found = {RAW: raw, CEC_STYLE: raw, GIVEN: given}
    return {start: {"text": gold["text"], layer: entries} for start, entries in found.items()}


def _plain_tree(gold: Record, across_sentences: bool) -> Iterator[Record]:
    """Each sentence branches to the right, and neighbouring sentences pair up."""
    clauses, sentences = segment(gold["text"], gold["lang"])
    for sentence in sentences:
        for clause in sentence[1:]:
            yield {"arg1": list(clauses[clause - 1]), "arg2": [clauses[clause][0], clauses[sentence[-1]][1]]}
    if across_sentences:
        spans = [[clauses[sentence[0]][0], clauses[sentence[-1]][1]] for sentence in sentences]
        yield from ({"arg1": first, "arg2": second} for first, second in pairwise(spans))


def _guess(gold: Record, node: Record) -> Guess | None:
    """From the first argument's outer clauses and the second's first: the others' words serve inner nodes."""

    def by_clause(span: list[int]) -> list[list[Mention]]:
        text = normalize(gold["text"][span[0] : span[1]], gold["lang"]).text
        return find_connectives(text, segment_normalized(text, gold["lang"]).clauses, gold["lang"]) or [[]]

    first, second = by_clause(node["arg1"]), by_clause(node["arg2"])
    return guess_sense(first[0] + first[-1], second[0])


def _commonest_class(training: Reader, dataset: str, gold: Record) -> Answers:
    layer = "implicit_relations"
    label = {"label": commonest(training, dataset, layer, "label")}
    unmarked = [node | label for node in _plain_tree(gold, True) if not _guess(gold, node)]
    return answers(gold, layer, unmarked, [label for _ in entries(gold, layer)])


def _compound_table(training: Reader, dataset: str, gold: Record) -> Answers:
    layer = "compound_relations"

    def labels(node: Record) -> Record:
        if guess := _guess(gold, node):
            subtype = "parallel" if guess.sense == "explanation" else guess.sense
            return {"label": CATEGORY_OF[subtype], "subtype": subtype}
        return {field: commonest(training, dataset, layer, field) for field in ("label", "subtype")}

    raw = [node | labels(node) for node in _plain_tree(gold, False)]
    return answers(gold, layer, raw, list(map(labels, entries(gold, layer))))


def _frame_table(training: Reader, dataset: str, gold: Record) -> Answers:
    layer = "frame_relations"

    def labels(node: Record) -> Record:
        guess = _guess(gold, node)
        return {
            "label": frame_relation_of(guess.sense) if guess else commonest(training, dataset, layer, "label")
        }

    raw = [node | labels(node) for node in _plain_tree(gold, True)]
    return answers(gold, layer, raw, list(map(labels, entries(gold, layer))))


def _frequent_frames(training: Reader, dataset: str, gold: Record) -> Answers:
    starts = [start for start, _ in segment(gold["text"]).clauses]

    def frames(targets: list[list[int]], unseen: str | None) -> list[Record]:
        cores = {bisect_right(starts, target[0]): target for target in reversed(targets)}.values()
        names = [frames_by_word(training, dataset).get(word_at(gold, target), unseen) for target in targets]
        return [
            {"target": t, "name": name, "core": t in cores} for t, name in zip(targets, names, strict=True)
        ]

    raw = frames(list(word_list(training, dataset, "frames").find(gold["text"])), None)
    given = [frame["target"] for frame in entries(gold, "frames")]
    return answers(gold, "frames", raw, frames(given, commonest(training, dataset, "frames", "name")))


def _previous_subject(training: Reader, dataset: str, gold: Record) -> Answers:
    """Without a parser there is no subject to point at, so the whole previous clause stands for it."""
    clauses, sentences = segment(gold["text"])
    inner = [clause for sentence in sentences for clause in sentence[1:]]
    raw = [{"clause": list(clauses[c]), "topic": list(clauses[c - 1]), "source": "subject"} for c in inner]
    return answers(
        gold, "missing_topics", raw, [{"source": "subject"} for _ in entries(gold, "missing_topics")]
    )


COMMONEST_CLASS = Baseline("commonest label", _commonest_class)
COMPOUND_TABLE = Baseline("connective table", _compound_table)
RIGHT_BRANCHING = Baseline("right-branching", _compound_table)
FRAME_TABLE = Baseline("connective table", _frame_table)
FREQUENT_FRAME = Baseline("most frequent frame", _frequent_frames)
TARGET_WORDS = Baseline("training target words", _frequent_frames)
FIRST_TARGET = Baseline("clause's first target", _frequent_frames)
PREVIOUS_SUBJECT = Baseline("previous subject", _previous_subject)
INNER_CLAUSES = Baseline("every inner clause", _previous_subject)
WHOLE_CLAUSE = Baseline("whole previous clause", _previous_subject)
