"""A missing topic as the previous subject or object, by rules and maximum entropy (Lu and Song 2015)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.util import registry

from ..models.reading import Reading
from ..models.tasks.base import rounded
from ..results.record import Record
from ..text.segment import segment
from .maxent import Features, chance_of, fit_maxent
from .method import Method, distinct_labels
from .parse import Labelled, Parse, Word
from .topic_features import Statistics, gather_statistics, semantic_features, surface_features
from .topic_samples import Phrase, Sample, clause_number, make_sample
from .word_classes import VERB_CLASSES, WordClasses

SOURCES = ("subject", "object")
# A phrase of the first class is never the topic of a clause whose first word or predicate has the second.
NEGATION_RULES = (
    *(
        (phrase, cue)
        for phrase in ("text", "abstract", "place")
        for cue in ("body", "mind", "reaction", "perceive")
    ),
    *(("thing", "mind"), ("thing", "reaction"), ("abstract", "say"), ("body", "say")),
)
_ALL_VERBS = "all"


@registry.architectures("spacy_discourse.TopicMaxEnt.v1")
@dataclass
class TopicMaxEnt(Method):
    """`extra_rules` are pairs of classes or words, like NEGATION_RULES. `extra_words` adds to classes."""

    component = "missing_topic"

    semantic: bool = True
    rules: bool = True
    by_verb_class: bool = True
    extra_rules: Sequence[Sequence[str]] = ()
    extra_words: Mapping[str, Sequence[str]] | None = None
    c: float = 1.0

    def __post_init__(self) -> None:
        for rule in self.extra_rules:
            if isinstance(rule, str) or len(rule) != 2:
                raise ValueError(
                    f'A rule is two classes or words, such as ["text", "reaction"]; not {rule!r}.'
                )
        if any(isinstance(words, str) for words in (self.extra_words or {}).values()):
            raise ValueError('`extra_words` holds a list for each class, such as {"text": ["工单"]}.')
        self.class_of = WordClasses(self.extra_words or {})
        self._vetoed = {*(NEGATION_RULES if self.rules else ()), *map(tuple, self.extra_rules)}

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        found = [item for example in train for item in labelled_samples(example)]
        samples, golds = [sample for _, sample in found], [gap["source"] for gap, _ in found]
        distinct_labels(golds, "missing topics of source subject or object")
        statistics = gather_statistics((parse for parse, _ in train), samples)
        rows = [self._features(sample, statistics, self.semantic) for sample in samples]
        models = {_ALL_VERBS: fit_maxent(rows, golds, self.c, balanced=True)}
        for name in VERB_CLASSES if self.by_verb_class else ():
            own = [i for i, sample in enumerate(samples) if self.class_of(sample.verb) == name]
            if len({golds[i] for i in own}) > 1:
                models[name] = fit_maxent(
                    [rows[i] for i in own], [golds[i] for i in own], self.c, balanced=True
                )
        return {"models": models, "statistics": statistics, "semantic": self.semantic}

    def choose(self, sample: Sample) -> tuple[str, float]:
        """The source and its probability. Rules decide first, where they veto exactly one side."""
        if sample.object is None:
            return "subject", 1.0
        no_subject, no_object = (
            self._is_vetoed(phrase, sample) for phrase in (sample.subject, sample.object)
        )
        if no_subject != no_object:
            return "object" if no_subject else "subject", 1.0
        models = self.learned["models"]
        row = self._features(sample, self.learned["statistics"], self.learned["semantic"])
        (chance,) = chance_of("object", models.get(self.class_of(sample.verb), models[_ALL_VERBS]), [row])
        return ("object", chance) if chance > 0.5 else ("subject", 1 - chance)

    def revise(self, parse: Parse, layers: Record, task: Any, reading: Reading) -> Record:
        """Where the method agrees with the shipped head, that head's phrase stands."""
        gaps, clauses = [], reading.source_clauses
        topics: dict[int, list[int] | None] = {}
        for gap in layers["missing_topics"]:
            number = clause_number(clauses, gap["clause"])
            if gap["source"] in SOURCES:
                sample = make_sample(parse, clauses, number, inherited := topics.get(number - 1))
                source, chance = self.choose(sample)
                phrase = sample.object if source == "object" else sample.subject
                if source == "subject" and inherited:
                    gap = gap | {"source": source, "topic": inherited}
                elif source != gap["source"]:
                    topic = phrase and [phrase.span[0], min(phrase.span[1], gap["clause"][0])]
                    gap = gap | {"source": source if topic else "unstated", "topic": topic}
                gap = gap | {"score": rounded(chance)}
            topics[number] = gap["topic"]
            gaps.append(gap)
        return {"missing_topics": gaps}

    def _features(self, sample: Sample, statistics: Statistics, semantic: bool) -> Features:
        surface = surface_features(sample, statistics, self.class_of)
        return surface | semantic_features(sample, self.class_of) if semantic else surface

    def _is_vetoed(self, phrase: Phrase | None, sample: Sample) -> bool:
        def names(*words: Word | None) -> list[str]:
            return [name for word in words if word for name in (word.text, self.class_of(word))]

        cues = names(sample.opener, sample.predicate)
        return any((name, cue) in self._vetoed for name in names(phrase and phrase.head) for cue in cues)


def labelled_samples(example: Labelled) -> Iterator[tuple[Record, Sample]]:
    """The gaps of source subject or object. As in the paper, the previous clause has its labelled topic."""
    parse, record = example
    gaps = record.get("missing_topics") or []
    clauses = (record.get("clauses") or segment(parse.text).clauses) if gaps else []
    topics = {clause_number(clauses, gap["clause"]): gap.get("topic") for gap in gaps}
    for gap in gaps:
        if gap.get("source") in SOURCES:
            number = clause_number(clauses, gap["clause"])
            yield gap, make_sample(parse, clauses, number, topics.get(number - 1))
