"""The surface and semantic features of Lu and Song (2015)."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import TypedDict

from .maxent import present
from .parse import Parse, Word
from .topic_samples import Phrase, Sample
from .word_classes import WordClasses

_DIRECTIONS = tuple("来去出起上下进回过")
# The share of tags that two clauses must have in common to be parallel.
_PARALLEL = 0.75


class Statistics(TypedDict):
    """Counts of words and of neighbouring words, and an object's mean length in words and in characters."""

    counts: dict[str, int]
    object_length: list[float]


def gather_statistics(parses: Iterable[Parse], samples: Iterable[Sample]) -> Statistics:
    counts: Counter[str] = Counter()
    for parse in parses:
        texts = [word.text for word in parse.words]
        counts.update(texts)
        counts.update(map("\t".join, pairwise(texts)))
    lengths = [_length(sample.object) for sample in samples if sample.object] or [(0, 0)]
    return {
        "counts": dict(counts),
        "object_length": [sum(n) / len(lengths) for n in zip(*lengths, strict=True)],
    }


def surface_features(sample: Sample, statistics: Statistics, class_of: WordClasses) -> dict[str, float]:
    verb_class, predicate_class = class_of(sample.verb), class_of(sample.predicate)
    opener = sample.opener.text if sample.opener else ""
    features = present(
        verb=sample.verb and sample.verb.text,
        closing=sample.closing,
        then=opener in ("就", "便"),
        directional=any(word.text.endswith(_DIRECTIONS) for word in (sample.verb, sample.following) if word),
        turns_relational=predicate_class == "relational" != verb_class,
        turns_to_have=predicate_class == "have" != verb_class,
    )
    if sample.object is None:
        return features | {"no object": 1.0}

    def continues(word: Word) -> float:
        counts = statistics["counts"]
        return counts.get(f"{word.text}\t{opener}", 0) / counts.get(word.text, 1)

    lead = continues(sample.object.head) - max(
        map(continues, sample.subject.words) if sample.subject else [0]
    )
    words, chars = (
        n > mean for n, mean in zip(_length(sample.object), statistics["object_length"], strict=True)
    )
    return features | present(continuation=(lead > 0) - (lead < 0), many_words=words, many_characters=chars)


def semantic_features(sample: Sample, class_of: WordClasses) -> dict[str, float]:
    subject, object_ = (class_of(phrase and phrase.head) for phrase in (sample.subject, sample.object))
    opener, predicate = class_of(sample.opener), class_of(sample.predicate)
    return present(
        subject=subject, object=object_, opener=opener, predicate=predicate, parallel=_is_parallel(sample)
    )


def _length(phrase: Phrase) -> tuple[int, int]:
    return len(phrase.words), phrase.span[1] - phrase.span[0]


def _is_parallel(sample: Sample) -> bool:
    """Whether the clause repeats the previous verb, or the tags on which the previous clause ends."""
    if sample.verb and sample.predicate and sample.verb.text == sample.predicate.text:
        return True
    tags = [word.tag for word in sample.clause]
    ending = [word.tag for word in sample.previous[-len(tags) :]]
    return len(tags) > 1 and SequenceMatcher(None, ending, tags).ratio() >= _PARALLEL
