"""What the baselines remember of the training records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ..results.record import Record, is_complete
from ..scoring.places import entries, values
from ..text.normalize import normalize
from .datasets import Reader

# A word is listed if this share of its occurrences are labelled. Chosen for F1 on dev.
MIN_SHARE = 0.3


class WordList:
    """The words that a layer marks in training, found again by longest match."""

    def __init__(self, records: Iterable[Record], layer: str) -> None:
        complete = [record for record in records if is_complete(record, layer)]
        marked = Counter(word_at(record, span) for record in complete for span in values(record, layer, None))
        text = "\n".join(normalize(record["text"]).text for record in complete)
        words = [word for word, count in marked.items() if word and count >= MIN_SHARE * text.count(word)]
        self._pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)")

    def find(self, text: str) -> Iterator[list[int]]:
        normalized = normalize(text)
        return (normalized.to_source(match.span()) for match in self._pattern.finditer(normalized.text))


def word_at(record: Record, span: Any) -> str:
    return normalize(record["text"][span[0] : span[1]]).text


@cache
def word_list(training: Reader, dataset: str, layer: str) -> WordList:
    return WordList(training("own*" if dataset == "own" else dataset), layer)


@cache
def commonest(training: Reader, dataset: str, layer: str, field: str) -> str | None:
    """PDTB entries with a `kind`, such as AltLex, are not implicit relations."""
    held = (entry for record in training(dataset) for entry in entries(record, layer) if "kind" not in entry)
    counts = Counter(entry[field] for entry in held if entry.get(field))
    return max(counts, key=counts.__getitem__, default=None)


@cache
def frames_by_word(training: Reader, dataset: str) -> dict[str, str]:
    """Each target's most frequent frame in the dataset, or else in the other training data with frames."""
    table: dict[str, str] = {}
    for pattern in ("cfn", "own*") if dataset == "own" else ("own*", "cfn"):
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for record in training(pattern):
            for target, name in values(record, "frames", "name").items():
                seen[word_at(record, target)][name] += 1
        table |= {word: names.most_common(1)[0][0] for word, names in seen.items()}
    return table
