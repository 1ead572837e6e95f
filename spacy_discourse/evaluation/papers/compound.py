"""Yang, Wang, Cao and Hu: the decision tree, the plain CNN and the feature-fusion CNN."""

from collections.abc import Iterator

from ...classic.decision_tree import DecisionTree
from ...results.record import Record
from ..measures import marking
from .comparison import ACCURACY, DEFAULT, MACRO_F1, Column, findings
from .relations import PairComparison
from .study import Setup, Study

_TREE, _PLAIN, _RANDOM = "Decision tree", "Plain CNN", "Feature-fusion CNN, random vectors"
_FULL = "**Feature-fusion CNN**"
_ONE_SIDE = "a relation word on one side"
_PARTIAL_ACCURACY = Column("One side marked: accuracy", "accuracy", subset=_ONE_SIDE)
_PARTIAL_F1 = Column("One side marked: macro-F1", "macro-F1", subset=_ONE_SIDE)


def _subset(record: Record, pair: Record) -> str:
    return _ONE_SIDE if marking("partial")(record, pair) else ""


def report(setup: Setup) -> Iterator[str]:
    study = Study(setup, "compound_relation")
    scored = PairComparison(study.held_out, "compound_relations", _subset)
    scored.add_commonest(study.train)
    scored.add(_TREE, study.fitted(DecisionTree()))
    scored.add(_PLAIN, study.refitted(relation_words=False))
    scored.add(_RANDOM, study.refitted(pretrained=False))
    scored.add(_FULL, study.method)
    scored.add_answers(DEFAULT, study.default_answers(study.held_out))

    partial = sum(item.subset == _ONE_SIDE for item in scored.items)
    yield "## Compound relations: Yang, Wang, Cao and Hu"
    yield (
        f"Labelled argument pairs in three categories: {scored.size('pairs')}, model-labelled. The paper's "
        f"own case is the {partial:,} with {_ONE_SIDE}. On its 24,706 sentences the plain CNN leads the tree "
        "by 16.84 macro-F1, relation words add 0.32, and pretrained vectors add about 24 micro-F1. Each "
        "network is trained once, so the intervals leave out the spread between seeds."
    )
    yield scored.table(
        _PARTIAL_ACCURACY,
        _PARTIAL_F1,
        *(c._replace(title=f"All pairs: {c.statistic}") for c in (ACCURACY, MACRO_F1)),
    )
    yield findings(
        scored.finding("The plain CNN beats the decision tree", _PLAIN, _TREE, _PARTIAL_F1),
        scored.finding("Relation-word categories help the CNN", _FULL, _PLAIN, _PARTIAL_F1),
        scored.finding("Pretrained vectors beat random ones", _FULL, _RANDOM, _PARTIAL_ACCURACY),
        scored.finding("Ours: the default beats the feature-fusion CNN", DEFAULT, _FULL, _PARTIAL_F1),
    )
