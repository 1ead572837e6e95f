"""Li, Kong and Zhou (2016): the four-way baseline, each feature group, partitioning and selection."""

from collections.abc import Iterator

from ...classic.implicit_features import GROUPS
from ...results.labels import PDTB_CLASSES
from ..datasets import DATASETS
from .comparison import ACCURACY, DEFAULT, MACRO_F1, Column, findings, listed
from .relations import PairComparison
from .study import Setup, Study

_FOUR_WAY, _WHOLE, _PARTS = (
    "One four-way classifier",
    "One-vs-rest, no partitioning",
    "One-vs-rest, partitioned",
)
_FULL = "**Partitioned, with selected groups**"
_BY_CLASS = {name: Column(f"{name} F1", "F1", [name]) for name in PDTB_CLASSES}


def report(setup: Setup) -> Iterator[str]:
    yield "## Implicit relations: Li, Kong and Zhou (2016)"
    yield (
        "Labelled argument pairs of type Implicit, in four classes. A single group's row is one-vs-rest and "
        "partitioned. On PDTB 2 the paper's four-way classifier has accuracy 43.25, with F1 32.41, 32.09, "
        "58.50 and 8.57; its fused classifiers raise every F1 but Expansion's, and lower accuracy to 37.30."
    )
    yield from _language(Study(setup, "implicit_relation_en", datasets=setup.english))
    yield from _language(Study(setup, "implicit_relation"))


def _language(study: Study) -> Iterator[str]:
    scored = PairComparison(study.held_out, "implicit_relations")
    scored.add_commonest(study.train)
    scored.add(_FOUR_WAY, study.refitted(one_vs_rest=False))
    alone = {group: f"`{group}` alone" for group in GROUPS}
    for group, name in alone.items():
        scored.add(name, study.refitted(groups=[group], select=False))
    scored.add(_WHOLE, study.refitted(partition=False, select=False))
    scored.add(_PARTS, study.refitted(select=False))
    scored.add(_FULL, study.method)
    scored.add_answers(DEFAULT, study.default_answers(study.held_out))

    dataset, learned = DATASETS.get(study.datasets), study.method.learned
    groups = {
        name: ", ".join(fused["groups"])
        for name, fused in zip(learned["labels"], learned["classes"], strict=True)
    }
    runner_up = max(
        (name for group, name in alone.items() if group != "productions"),
        key=lambda name: scored.value(name, MACRO_F1),
    )
    yield f"### {f'{dataset.title} (labelled by {dataset.labels})' if dataset else study.datasets}"
    yield f"{scored.size('pairs')}. The groups selected on dev are {listed(groups)}."
    yield scored.table(ACCURACY, MACRO_F1, *_BY_CLASS.values())
    yield findings(
        scored.finding("The full method beats the four-way classifier", _FULL, _FOUR_WAY, MACRO_F1),
        scored.finding("It does so on the rarest class of PDTB", _FULL, _FOUR_WAY, _BY_CLASS["Temporal"]),
        scored.finding("The four-way classifier keeps the better accuracy", _FOUR_WAY, _FULL, ACCURACY),
        scored.finding("Partitioning helps", _PARTS, _WHOLE, MACRO_F1),
        scored.finding("Selecting groups helps", _FULL, _PARTS, MACRO_F1),
        scored.finding(
            f"Production rules are the best group (against {runner_up})",
            alone["productions"],
            runner_up,
            MACRO_F1,
        ),
        scored.finding("Ours: the default beats the full method", DEFAULT, _FULL, MACRO_F1),
    )
