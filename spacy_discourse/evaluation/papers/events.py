"""Zheng, Li and Zhu (2016): pairs alone, rule propagation, and each constraint of the program in turn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ...classic.event_features import Events
from ...classic.global_order import CONSTRAINTS, GlobalOrder, Pair, with_inverse
from ...classic.propagation import TRUSTED_ABOVE, propagate
from ...decoding.blocks import blocks
from ...results.ordering import RELATIONS
from ...results.record import Record, event_order
from ..predictions import GIVEN
from .comparison import ACCURACY, DEFAULT, Column, Comparison, Item, findings
from .study import Setup, Study, document_of

_ALONE, _RULES, _INVERSE = "Pairs alone", "Rule propagation", "Program: inverse"
_PAPER = "**+ type pairs**"
# Each adds one of CONSTRAINTS to the one before.
_PROGRAMS = ("+ transitivity", "+ coreference", "+ connectives", _PAPER, "+ dates (not in the paper)")
_GIVEN_CHAINS = "The paper's program, on labelled coreference"
_F1 = Column("F1", "F1", RELATIONS[:3])


def report(setup: Setup) -> Iterator[str]:
    study = Study(setup, "event_timeline")
    items: list[Item] = []
    answers: dict[str, list[str]] = defaultdict(list)
    for (parse, record), answer in zip(study.held_out, study.default_answers(study.held_out), strict=True):
        if not (gold := record.get("timeline")) or len(gold["events"]) < 2:
            continue
        found = answer[GIVEN]["timeline"]
        pairs = [pair for block in blocks(len(gold["events"])) for pair in combinations(block, 2)]
        pairs = list(dict.fromkeys(pairs))
        items += [Item(document_of(record), label) for label in _labels(gold, pairs)]
        answers["Text order"] += ["before"] * len(pairs)
        for name, labels in _without_program(study.method, Events(parse, found), found).items():
            answers[name] += [labels[pair] for pair in pairs]
        for count, name in enumerate(_PROGRAMS):
            answers[name] += _labels(
                study.decoding(constraints=CONSTRAINTS[:count]).order(parse, found), pairs
            )
        chained = found | {"same": gold.get("same", [])}
        answers[_GIVEN_CHAINS] += _labels(
            study.decoding(constraints=CONSTRAINTS[:3]).order(parse, chained), pairs
        )
        answers[DEFAULT] += _labels(found, pairs)
    scored = Comparison(items, dict(answers))

    kept, proposed = study.method.learned["rules"], study.method.learned["proposed"]
    yield "## Event order: Zheng, Li and Zhu (2016)"
    yield (
        f"Labelled triggers: {scored.size('pairs')}, model-labelled. Types, statuses, times and coreference "
        "come from the default model. Precision, recall and F1 pool `before`, `after` and `overlap`; "
        f"accuracy counts `unknown` too. Propagation starts from the pairs above {TRUSTED_ABOVE}. Dev kept "
        f"{len(kept['connectives'])} of {proposed['connectives']} connectives and {len(kept['types'])} of "
        f"{proposed['types']} pairs of trigger words. In the paper, propagation adds 0.91 F1 and the program "
        "3.56; transitivity gives most, then coreference, and the inverse constraint nothing."
    )
    ratios = (_F1._replace(title=name.title(), statistic=name) for name in ("precision", "recall"))
    yield scored.table(*ratios, _F1, ACCURACY)
    steps = zip(
        ("Transitivity helps", "Coreference helps", "Connectives help", "Type pairs help"),
        _PROGRAMS,
        (_INVERSE, *_PROGRAMS),
        strict=False,
    )
    yield findings(
        scored.finding("The program beats pairs alone", _PAPER, _ALONE, _F1),
        scored.finding("It does so on labelled coreference, as the paper has", _GIVEN_CHAINS, _ALONE, _F1),
        scored.finding("The program beats rule propagation", _PAPER, _RULES, _F1),
        scored.finding("Rule propagation beats pairs alone", _RULES, _ALONE, _F1),
        *(scored.finding(*step, _F1) for step in steps),
        scored.finding("Ours: the default beats the paper's program", DEFAULT, _PAPER, _F1),
    )


def _labels(timeline: Record, pairs: list[Pair]) -> list[str]:
    order = event_order(timeline)
    return [order.relation(*pair) for pair in pairs]


def _without_program(method: GlobalOrder, events: Events, timeline: Record) -> dict[str, dict[Pair, str]]:
    """These labels may contradict each other, so no timeline could hold them."""
    found: dict[str, dict[Pair, str]] = defaultdict(dict)
    parts = blocks(len(timeline["events"]))
    for block, same in zip(parts, method.coreferent(timeline, parts), strict=True):
        chances = method.pair_chances(events, block)
        matrices: dict[str, np.ndarray] = {
            _ALONE: chances.argmax(axis=2),
            _RULES: propagate(chances, same, method.preferred(events, block)),
            _INVERSE: with_inverse(chances).argmax(axis=2),
        }
        for name, labels in matrices.items():
            found[name] |= {
                (block[i], block[j]): RELATIONS[labels[i, j]] for i, j in combinations(range(len(block)), 2)
            }
    return found
