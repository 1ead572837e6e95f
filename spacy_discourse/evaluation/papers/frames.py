"""Li, Zhang and Li: the core frames' pair, against voting over frame pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...results.record import Record
from ..predictions import RAW
from .comparison import ACCURACY, DEFAULT, MACRO_F1, findings
from .relations import PairComparison
from .study import Setup, Study

_VOTE, _FOUR, _CORE = (
    "Voting over all pairs",
    "Voting over the four of highest mutual information",
    "**Core frames**",
)
_AS_LABELLED = ", on labelled frames"


def report(setup: Setup) -> Iterator[str]:
    study = Study(setup, "frame_discourse")
    answers = study.default_answers(study.held_out)
    found = [answer[RAW]["frames"] for answer in answers]
    given = [record.get("frames") or [] for _, record in study.held_out]
    scored = PairComparison(study.held_out, "frame_relations")
    scored.add_commonest(study.train)
    for suffix, frames in (_AS_LABELLED, given), ("", found):
        for name, choice in (_VOTE, "vote"), (_FOUR, "mutual_information"), (_CORE, "core"):
            scored.add(name + suffix, study.decoding(choice=choice), frames)
    scored.add_answers(DEFAULT, answers)

    yield "## Frame relations: Li, Zhang and Li"
    yield (
        f"Labelled unit pairs in eleven relations: {scored.size('pairs')}, model-labelled. The paper is "
        "given its frames; the rows that do not say so take them from the default model, as the component "
        "does. Its accuracy on 200 pairs is 43.55 with core frames, 32.25 by voting over all pairs, and "
        "34.65 by voting over four."
    )
    yield scored.table(ACCURACY, MACRO_F1)
    yield (
        f"The table holds {sum(map(len, study.method.learned['table'].values())):,} frame pairs. What it "
        f"cannot look up is `succession`. On labelled frames, {_coverage(study.method, scored, given)}. On "
        f"the default model's frames, {_coverage(study.method, scored, found)}."
    )
    yield findings(
        scored.finding(
            "Core frames beat voting over all pairs", _CORE + _AS_LABELLED, _VOTE + _AS_LABELLED, ACCURACY
        ),
        scored.finding(
            "Core frames beat voting over four", _CORE + _AS_LABELLED, _FOUR + _AS_LABELLED, ACCURACY
        ),
        scored.finding(
            "Voting over four beats voting over all", _FOUR + _AS_LABELLED, _VOTE + _AS_LABELLED, ACCURACY
        ),
        scored.finding("Ours: the default beats core frames", DEFAULT, _CORE, ACCURACY),
    )


def _coverage(method: Any, scored: PairComparison, frames: Sequence[Sequence[Record]]) -> str:
    counts = Counter(
        "frameless" if not chosen else "seen" if method.has_seen(*chosen[0]) else "unseen"
        for (parse, _), pairs, own in zip(scored.examples, scored.pairs, frames, strict=True)
        for chosen in method.chosen_pairs(parse, pairs, own)
    )
    unseen, frameless = (counts[kind] / counts.total() for kind in ("unseen", "frameless"))
    return f"{unseen:.1%} of relations have an unseen core pair, and {frameless:.1%} a unit without a frame"
