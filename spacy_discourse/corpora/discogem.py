"""DiscoGeM: crowd-labelled implicit relations between English sentences, each in its context."""

import csv
from collections.abc import Iterator
from pathlib import Path

from ..text.segment import segment
from .base import Record, new_record
from .files import find
from .pdtb import sense_fields
from .spacing import Span, argument

REPOSITORY = "merelscholman+DiscoGeM"
_ITEMS = "DiscoGeM_corpus/DiscoGeMcorpus_annotations_nonwide.csv"
_SPLITS = "DiscoGeM_corpus/DiscoGeMcorpus_datasplits.csv"
_GENRES = {"novel": "fiction", "europarl": "talk", "wikipedia": "encyclopaedia"}
# The corpus gives the majority's finest sense alone, and no distribution.
_FINEST_SENSES = {
    "Comparison.Concession": ("arg1-as-denier", "arg2-as-denier"),
    "Comparison.Contrast": ("contrast",),
    "Comparison.Similarity": ("similarity",),
    "Contingency.Cause": ("reason", "result"),
    "Contingency.Purpose": ("arg1-as-goal", "arg2-as-goal"),
    "Expansion.Conjunction": ("conjunction",),
    "Expansion.Disjunction": ("disjunction",),
    "Expansion.Instantiation": ("arg1-as-instance", "arg2-as-instance"),
    "Expansion.Level-of-detail": ("arg1-as-detail", "arg2-as-detail"),
    "Expansion.Substitution": ("arg1-as-subst", "arg2-as-subst"),
    "Temporal.Asynchronous": ("precedence", "succession"),
    "Temporal.Synchronous": ("synchronous",),
}
_SENSES = {finest: f"{sense}.{finest}" for sense, group in _FINEST_SENSES.items() for finest in group}


def read(root: Path) -> Iterator[Record]:
    splits = {row["itemid"]: row["split"] for row in _rows(root, _SPLITS)}
    for row in _rows(root, _ITEMS):
        before, after = (" ".join(row[column].split()) for column in ("Arg1_RawText", "Arg2_RawText"))
        text = f"{before} {after}"
        record = new_record(
            text,
            corpus="discogem",
            path=f"{_ITEMS}#{row['Itemid']}",
            split=splits[row["Itemid"]],
            genre=_GENRES[row["Genre"]],
            lang="en",
        )
        relations = []
        firsts, seconds = _sentences(before, 0), _sentences(after, len(before) + 1)
        if row["SemClass"] in _SENSES and firsts and seconds:
            sides = {"arg1": argument(text, *firsts[-1]), "arg2": argument(text, *seconds[0])}
            relations.append(sides | sense_fields(_SENSES[row["SemClass"]]))
        yield record | {"implicit_relations": relations, "partial": ["implicit_relations"]}


def _rows(root: Path, name: str) -> list[dict[str, str]]:
    with find(root / REPOSITORY, name)[0].open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _sentences(text: str, offset: int) -> list[Span]:
    clauses, sentences = segment(text, "en")
    return [[offset + clauses[members[0]][0], offset + clauses[members[-1]][1]] for members in sentences]
