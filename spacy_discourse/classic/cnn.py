"""Compound relations by a CNN on word vectors and relation-word categories (Yang, Wang, Cao and Hu)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from spacy.util import registry
from thinc.api import Adam, Model, Ragged, fix_random_seed, use_ops

from ..results.labels import CATEGORY_OF, SUBTYPES
from ..results.record import Record
from ..scoring.counts import by_label, macro_f1
from ..text.connectives import table
from .cnn_model import build_cnn, get_arrays, set_arrays
from .method import RelationMethod, distinct_labels, labelled_pairs
from .parse import VECTORS_HOST, Labelled, Parse, how_to_install

# The paper has one clause a side. Of a longer argument, this many words at each end are read.
_AT_EACH_END = 6
_RANDOM_WIDTH = 300
# Every vector gets this length, so that random and pretrained ones differ only in direction.
_VECTOR_LENGTH = 3.0
_BATCH_SIZE = 64


@registry.architectures("spacy_discourse.FusionCNN.v1")
@dataclass
class FusionCNN(RelationMethod):
    """Without `relation_words` it is the plain CNN. `pretrained` reads the pipeline's word vectors."""

    component = "compound_relation"
    layer = "compound_relations"

    relation_words: bool = True
    pretrained: bool = True
    windows: Sequence[int] = (1, 2, 3)
    filters: int = 64
    dropout: float = 0.5
    l2: float = 0.01
    learn_rate: float = 0.002
    max_epochs: int = 10
    patience: int = 3

    def __post_init__(self) -> None:
        if min(*self.windows or [0], self.filters, self.max_epochs, self.patience) < 1:
            raise ValueError("`windows`, `filters`, `max_epochs` and `patience` must be at least 1.")

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        (sentences, golds), (dev_sentences, dev_golds) = self._examples(train), self._examples(dev)
        labels = distinct_labels(golds, "compound relations")
        inputs = {"relation_words": self.relation_words, "pretrained": self.pretrained}
        embed = _Embedder([*sentences, *dev_sentences], train[0].parse.vectors, **inputs)
        shape = {"width": embed.width, "windows": list(self.windows), "filters": self.filters}
        targets = np.eye(len(labels), dtype=np.float32)[[labels.index(gold) for gold in golds]]
        fix_random_seed(0)
        random = np.random.default_rng(0)
        with use_ops("numpy"):
            model = build_cnn(**shape, classes=len(labels), dropout=self.dropout)  # type: ignore[arg-type]
            optimizer = Adam(self.learn_rate, L2=self.l2, use_averages=False)
        best_score, best_epoch, arrays = -1.0, 0, get_arrays(model)
        for epoch in range(self.max_epochs):
            # Small classes are oversampled: an epoch draws every class equally often.
            drawn = random.choice(len(golds), len(golds), p=_even_chances(targets))
            for batch in np.array_split(drawn, -(-len(drawn) // _BATCH_SIZE)):
                guesses, backprop = model.begin_update(embed([sentences[i] for i in batch]))
                backprop((guesses - targets[batch]) / len(batch))
                model.finish_update(optimizer)
            found = [labels[row.argmax()] for row in _predict(model, embed, dev_sentences)]
            score = macro_f1(by_label(zip(dev_golds, found, strict=True)).values())
            if score > best_score or not dev_golds:
                best_score, best_epoch, arrays = score, epoch, get_arrays(model)
            elif epoch - best_epoch >= self.patience:
                break
        return {"labels": labels, "inputs": inputs, "shape": shape, "arrays": arrays}

    def scores(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> np.ndarray:
        sentences = [_sentence(parse, pair) for pair in pairs]
        embed = _Embedder(sentences, parse.vectors, **self.learned["inputs"])
        with use_ops("numpy"):
            model = build_cnn(**self.learned["shape"], classes=len(self.learned["labels"]))
        set_arrays(model, self.learned["arrays"])
        return np.array(list(_predict(model, embed, sentences)), dtype=np.float64)

    def _examples(self, examples: Sequence[Labelled]) -> tuple[list[list[str]], list[str]]:
        pairs = [(parse, pair) for parse, record in examples for pair in labelled_pairs(record, self.layer)]
        return [_sentence(parse, pair) for parse, pair in pairs], [pair["label"] for _, pair in pairs]


def category_vector(word: str) -> list[float]:
    """Which of the three categories the word can signal."""
    entry = table("zh").get(word)
    signalled = {CATEGORY_OF.get(sense, "coordinate") for sense in entry.senses} if entry else set()
    return [float(category in signalled) for category in SUBTYPES]


def _sentence(parse: Parse, pair: Record) -> list[str]:
    first, second = ([word.text for word in parse.within(pair[side])] for side in ("arg1", "arg2"))
    for words in first, second:
        del words[_AT_EACH_END : max(_AT_EACH_END, len(words) - _AT_EACH_END)]
    return [*first, "，", *second]


class _Embedder:
    """Fixed vectors for the sentences' words. A word without a pretrained one has a random one of its own."""

    def __init__(
        self, sentences: Iterable[list[str]], vectors: Any, relation_words: bool, pretrained: bool
    ) -> None:
        if pretrained and not vectors.size:
            raise ValueError(
                f"The pipeline has no word vectors. Install {VECTORS_HOST} ({how_to_install(VECTORS_HOST)}) "
                "and make it the host, or set the method's `pretrained` to false."
            )
        self.rows = {word: row for row, word in enumerate({word for words in sentences for word in words})}
        width = vectors.shape[1] if pretrained else _RANDOM_WIDTH

        def vector(word: str) -> np.ndarray:
            if pretrained and (row := vectors.find(key=word)) >= 0:
                return vectors.data[row]
            return np.random.default_rng(crc32(word.encode())).uniform(-1, 1, width)

        found = np.array([vector(word) for word in self.rows])
        found = found * _VECTOR_LENGTH / np.linalg.norm(found, axis=1, keepdims=True).clip(1e-6)
        parts = [found, [category_vector(word) for word in self.rows]] if relation_words else [found]
        self.table: Any = np.hstack(parts).astype(np.float32)  # type: ignore[arg-type]
        self.width = self.table.shape[1]

    def __call__(self, sentences: Sequence[list[str]]) -> Ragged:
        rows = [self.rows[word] for words in sentences for word in words]
        lengths: Any = np.array([len(words) for words in sentences], dtype=np.int32)
        return Ragged(self.table[rows], lengths)


def _predict(model: Model, embed: _Embedder, sentences: Sequence[list[str]]) -> Iterable[np.ndarray]:
    for start in range(0, len(sentences), _BATCH_SIZE):
        yield from model.predict(embed(sentences[start : start + _BATCH_SIZE]))


def _even_chances(targets: np.ndarray) -> np.ndarray:
    weights = targets.astype(np.float64) @ (1 / targets.sum(axis=0))
    return weights / weights.sum()
