"""What a paper's method is to its component: it decides again on the shipped heads' candidates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import srsly

from ..models.reading import Reading
from ..models.tasks.relations import RelationDecoder, relation_items
from ..models.tasks.structure import labelled_nodes
from ..results.record import Record
from .parse import Labelled, Parse


class Method:
    """Subclasses are dataclasses of their settings. All that they learn is plain data and arrays."""

    component: ClassVar[str]
    _learned: dict[str, Any] | None = None

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        """`corpora` is the folder that holds the lexicons."""
        raise NotImplementedError

    def revise(self, parse: Parse, layers: Record, task: Any, reading: Reading) -> Record:
        """The layers that `task` found, with the paper's decisions in place of its own."""
        raise NotImplementedError

    def fit(
        self, train: Sequence[Labelled], dev: Sequence[Labelled] = (), corpora: Path | None = None
    ) -> None:
        """Without `dev`, every tenth training record serves as it."""
        if not dev:
            train, dev = [example for i, example in enumerate(train, 1) if i % 10], train[9::10] or train
        self._learned = self.learn(train, dev, corpora)

    @property
    def learned(self) -> dict[str, Any]:
        if self._learned is None:
            raise ValueError(
                f"The method {type(self).__name__} is not trained. Run `spacy train` on its file in "
                "configs/papers, and load the pipeline that it saves."
            )
        return self._learned

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"method": type(self).__name__, "learned": self._learned})

    def from_bytes(self, data: bytes) -> None:
        saved = srsly.msgpack_loads(data)
        if saved["method"] != type(self).__name__:
            raise ValueError(f"The config names {type(self).__name__}, but {saved['method']} was saved.")
        self._learned = saved["learned"]


class RelationMethod(Method):
    layer: ClassVar[str]

    def scores(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> np.ndarray:
        """Each pair's probabilities for `learned["labels"]`. Only the frame method reads `frames`."""
        raise NotImplementedError

    def labels(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> list[str]:
        best = self.scores(parse, pairs, frames).argmax(axis=1).tolist() if pairs else []
        return [self.learned["labels"][column] for column in best]

    def revise(self, parse: Parse, layers: Record, task: Any, reading: Reading) -> Record:
        pairs = layers[self.layer]
        if not pairs:
            return layers
        # Subtypes and roles stay the shipped head's, chosen under the paper's label.
        items = relation_items(reading, [node for node, _ in labelled_nodes(reading, pairs)])
        decoder = RelationDecoder(task.head("relation"), task.ask("relation", reading, items))
        decoder.names = self.learned["labels"]
        decoder.scores = self.scores(parse, pairs, layers.get("frames", ())).tolist()
        return {**layers, self.layer: [pair | decoder.labels_of(i) for i, pair in enumerate(pairs)]}


def labelled_pairs(record: Record, layer: str) -> list[Record]:
    """PDTB's AltLex, EntRel and NoRel, which have a `kind`, are left out."""
    return [pair for pair in record.get(layer) or () if pair["label"] and "kind" not in pair]


def distinct_labels(labels: Sequence[str], what: str) -> list[str]:
    if len(names := sorted(set(labels))) < 2:
        raise ValueError(f"Training needs {what} with at least two different labels, and found {names}.")
    return names


def check_choices(setting: str, given: Sequence[str], known: Sequence[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise ValueError(f"`{setting}` takes {', '.join(known)}; not {', '.join(map(repr, unknown))}.")
