"""Lu and Song (2015): surface features, semantic ones, negation rules, and a model for each verb class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...classic.parse import Labelled
from ...classic.topic_choice import SOURCES, TopicMaxEnt, labelled_samples
from ...corpora.base import digest
from ..predictions import GIVEN
from .comparison import ACCURACY, DEFAULT, Column, Comparison, Item, findings
from .study import Setup, Study, document_of

_SURFACE, _SEMANTIC, _RULES, _FULL = (
    "Surface features",
    "+ semantic features",
    "+ negation rules",
    "**+ a model per verb class**",
)
_VARIANTS: dict[str, dict] = {
    _SURFACE: {"semantic": False, "rules": False, "by_verb_class": False},
    _SEMANTIC: {"rules": False, "by_verb_class": False},
    _RULES: {"by_verb_class": False},
    _FULL: {},
}
_F1 = Column("Object F1", "F1", ["object"])
_HAVE, _PERCEIVE = (
    _F1._replace(title="After 有: F1", subset="have"),
    _F1._replace(title="After 看/听: F1", subset="perceive"),
)
_FOLDS = 5


def report(setup: Setup) -> Iterator[str]:
    study = Study(setup, "missing_topic")
    scored = Comparison([])
    _add(scored, study.method, study.train, study.held_out)
    scored.answers[DEFAULT] = [
        "object" if found["source"] == "object" else "subject"
        for (_, record), answer in zip(study.held_out, study.default_answers(study.held_out), strict=True)
        for gap, found in zip(
            record.get("missing_topics") or (), answer[GIVEN].get("missing_topics", ()), strict=True
        )
        if gap.get("source") in SOURCES
    ]
    folded = Comparison([])
    folds = [int(digest(document_of(record)), 16) % _FOLDS for _, record in study.train]
    for fold in sorted(set(folds)):
        rest, part = (
            [e for e, own in zip(study.train, folds, strict=True) if (own == fold) == is_in]
            for is_in in (False, True)
        )
        _add(folded, study.method, rest, part)

    ratios = [_F1._replace(title=f"Object {name}", statistic=name) for name in ("precision", "recall")]
    yield "## Missing topics: Lu and Song (2015)"
    yield (
        f"Labelled gaps whose topic is the previous subject or object: {_size(scored)}. They are "
        "model-labelled. As in the paper, the method sees the previous clause completed with its labelled "
        "topic. The default model does not, and counts as saying `subject` unless its likeliest source is "
        "`object`. The paper's object F is 54 over all verbs on surface features, and 82 after 看/听 with "
        "rules and with semantic classes that people assigned."
    )
    yield scored.table(*ratios, _F1, _HAVE, _PERCEIVE, ACCURACY)
    yield (
        "So few objects say little about a verb class. The paper leaves one sample out at a time; this is "
        f"{_FOLDS}-fold cross-validation by document over the training split: {_size(folded)}. Much of that "
        "split was chosen or written to hold objects, which makes it easier. The default model trained on "
        "it."
    )
    yield folded.table(*ratios, _F1, _HAVE, _PERCEIVE, ACCURACY)
    claims = [
        ("Semantic features help", _SEMANTIC, _SURFACE, _F1),
        ("Negation rules help", _RULES, _SEMANTIC, _F1),
        ("A model of its own helps 有", _FULL, _RULES, _HAVE),
        ("A model of its own helps 看/听", _FULL, _RULES, _PERCEIVE),
    ]
    yield findings(
        *(scored.finding(*claim) for claim in claims[:2]),
        *(folded.finding(f"{claim} (cross-validated)", *rest) for claim, *rest in claims),  # type: ignore[arg-type]
        scored.finding("Ours: the default beats the full method", DEFAULT, _FULL, _F1),
    )


def _add(
    scored: Comparison, method: TopicMaxEnt, train: Sequence[Labelled], held_out: Sequence[Labelled]
) -> None:
    samples = [(example.record, *found) for example in held_out for found in labelled_samples(example)]
    items = [
        Item(document_of(record), gap["source"], method.class_of(sample.verb))
        for record, gap, sample in samples
    ]
    scored.items = [*scored.items, *items]
    for name, settings in _VARIANTS.items():
        variant = replace(method, **settings)
        variant.fit(train, train)  # It chooses nothing on dev, so none is set aside.
        scored.answers.setdefault(name, []).extend(variant.choose(sample)[0] for _, _, sample in samples)


def _size(scored: Comparison) -> str:
    verbs = [item.subset for item in scored.items if item.label == "object"]
    have, perceive = verbs.count("have"), verbs.count("perceive")
    return f"{scored.size('gaps')}, with {len(verbs):,} objects, {have} after 有 and {perceive} after 看/听"
