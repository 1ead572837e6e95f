"""SemEval-2016 task 9: semantic dependency graphs, whose arcs across clauses are test data here."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..results.labels import CATEGORY_OF
from ..text.segment import segment
from .annotations import Entry, in_text_order
from .base import Record, new_record
from .conll import sentences
from .files import find
from .spacing import Respaced, Span, locate

REPOSITORY = "HIT-SCIR+SemEval-2016"
# A loose mapping: the scheme is not Xing's.
_ARCS = {
    "parallel": ("eCoo",),
    "succession": ("eSucc", "ePrec"),
    "progression": ("eProg",),
    "alternative": ("eSelt", "ePref", "eAban"),
    "cause": ("eCau", "eResu"),
    "inference": ("eInf",),
    "hypothesis": ("eSupp",),
    "condition": ("eCond",),
    "purpose": ("ePurp", "eMetd"),
    "contrast": ("eAdvt",),
    "concession": ("eConc",),
}
_SUBTYPES = {arc: subtype for subtype, arcs in _ARCS.items() for arc in arcs}
_SUBJECTS = {"Agt", "Exp", "Aft", "Poss"}
_OBJECTS = {"Pat", "Cont", "Prod", "Datv", "Belg", "Clas"}


class _Word(NamedTuple):
    span: Span
    clause: int


class _Arc(NamedTuple):
    dependent: _Word
    head: _Word
    label: str


def read(root: Path) -> Iterator[Record]:
    for path in find(root / REPOSITORY, "validation/text.*.conll"):
        for number, (_, rows) in enumerate(sentences(path)):
            # A token with several heads repeats its row.
            forms = {row[0]: row[1] for row in rows}
            raw = " ".join(forms.values())
            respaced = Respaced(raw)
            clauses = [list(clause) for clause in segment(respaced.text).clauses]
            spans = (respaced.span(*span) for span in locate(raw, forms.values()))
            words = {
                key: _Word(span, index)
                for key, span in zip(forms, spans, strict=True)
                for index, (start, end) in enumerate(clauses)
                if start <= span[0] < end
            }
            arcs = [
                _Arc(words[row[0]], words[row[6]], row[7]) for row in rows if {row[0], row[6]} <= words.keys()
            ]
            key = f"validation/{path.name}#{number}"
            record = new_record(respaced.text, corpus="semeval", path=key, split="test", genre="textbook")
            found = {
                "compound_relations": _relations(arcs, clauses),
                "missing_topics": _topics(arcs, clauses),
            }
            yield record | found | {"partial": list(found)}


def _relations(arcs: list[_Arc], clauses: list[Span]) -> list[Entry]:
    relations: dict[tuple[int, int], Entry] = {}
    for dependent, head, label in arcs:
        if label in _SUBTYPES and dependent.clause != head.clause:
            first, second = sorted((dependent.clause, head.clause))
            sense = {"label": CATEGORY_OF[_SUBTYPES[label]], "subtype": _SUBTYPES[label]}
            relations.setdefault((first, second), {"arg1": clauses[first], "arg2": clauses[second], **sense})
    return in_text_order(relations.values())


def _topics(arcs: list[_Arc], clauses: list[Span]) -> list[Entry]:
    """A clause lacks its topic when its subject role goes to an earlier clause's subject or object."""
    inner = [arc for arc in arcs if arc.dependent.clause == arc.head.clause]
    topics: dict[int, Entry] = {}
    for agent, predicate, label in sorted(arcs, key=lambda arc: arc.head):
        if label not in _SUBJECTS or agent.clause >= predicate.clause:
            continue
        roles = {arc.label for arc in inner if arc.dependent == agent}
        if not roles & (_SUBJECTS | _OBJECTS) or _has_subject(
            inner, predicate.clause, before=predicate.span[0]
        ):
            continue
        topic, previous = _phrase(agent, inner), predicate.clause - 1
        if previous == agent.clause:
            source = "subject" if roles & _SUBJECTS else "object"
        elif previous in topics:
            source = "subject" if topics[previous]["topic"] == topic else "other"
        else:
            inherits = roles & _SUBJECTS and not _has_subject(inner, previous, before=predicate.span[0])
            source = "subject" if inherits else "other"
        topics.setdefault(
            predicate.clause, {"clause": clauses[predicate.clause], "topic": topic, "source": source}
        )
    return list(topics.values())


def _has_subject(inner: list[_Arc], clause: int, before: int) -> bool:
    # Poss also labels a possessor inside a noun phrase.
    subjects = (arc.dependent for arc in inner if arc.label in _SUBJECTS - {"Poss"})
    return any(word.clause == clause and word.span[0] < before for word in subjects)


def _phrase(word: _Word, inner: list[_Arc]) -> Span:
    """The word with all that depends on it in its clause, but for a preposition."""
    members = [word]
    for member in members:
        dependents = (
            arc.dependent for arc in inner if arc.head == member and arc.label not in ("mPrep", "mPunc")
        )
        members += [dependent for dependent in dependents if dependent not in members]
    return [min(members).span[0], max(members).span[1]]
