"""Frame targets, their frames, each clause's core target, and the relations between the units."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...results.record import Record, is_complete
from ...text.normalize import Offsets
from ..head import HeadSize
from ..items import NOTHING, Items, Lesson, answers, winners
from ..reading import Reading, columns
from ..vectors import Vectors
from .base import Lessons, rounded
from .relations import RelationTask
from .tagging import TAGGER_SIZE, tagged_words, tagging_items, tagging_lesson, word_items

# Below this, the best frame is a guess, and the target stays unnamed.
_SURE_OF_NAME = 0.4
# A clause whose best target is this unlikely to be core only sets the scene.
_MAY_BE_CORE = 0.15
_SHARE_OF_COUNTS = 0.5
# Chinese FrameNet's own instances, labelled one by one, define the frames; running text only applies them.
_WEIGHT_OF_CHOSEN_INSTANCES = 100


def _word_keys(items: Items) -> list[str]:
    return list(map(str, items.features[:, 0].tolist()))


class FrameTask(RelationTask):
    name = "frame_discourse"
    layers = ("frames", "frame_relations")
    relation_layers = ("frame_relations",)
    sizes = {**RelationTask.sizes, "target": TAGGER_SIZE, "frame": HeadSize(160, 4096, 0.5)}

    def predict(self, reading: Reading) -> Record:
        frames = []
        if reading.clauses:
            targets, chances = tagged_words(
                reading, self.ask("target", reading, tagging_items(reading))["tag"]
            )
            named = zip(self.identify(reading, targets, forced=False), chances, strict=True)
            # The two doubts go together, so their product would be too low.
            frames = [frame | {"score": rounded(min(frame["score"], chance))} for frame, chance in named]
        return {"frames": frames, **super().predict(reading)}

    def identify(self, reading: Reading, targets: Sequence[Offsets], forced: bool = True) -> list[Record]:
        """The frames of targets in text order. If `forced`, each gets a name."""
        if not targets:
            return []
        labels = self.head("frame").labels
        items = word_items(reading, targets)
        chances = self.ask("frame", reading, items)
        is_core = chances["core"][:, labels["core"].index("core")]
        cores = {
            i
            for i in winners(is_core, reading.clause_at(columns(targets)[0])).tolist()
            if is_core[i] > _MAY_BE_CORE
        }
        named = self._with_counts(chances["name"], _word_keys(items))
        if NOTHING in labels["name"]:
            named[:, labels["name"].index(NOTHING)] = 0
        unnamed = 1 - named.sum(axis=1)
        frames = []
        for index, (target, best) in enumerate(zip(targets, named.argmax(axis=1).tolist(), strict=True)):
            is_named = forced or named[index, best] >= max(_SURE_OF_NAME, unnamed[index])
            name, score = (labels["name"][best], named[index, best]) if is_named else (None, unnamed[index])
            entry = {"name": name or None, "score": rounded(max(0, score)), "core": index in cores}
            frames.append({"target": reading.offsets(target), **entry})
        return frames

    def _with_counts(self, chances: np.ndarray, words: list[str]) -> np.ndarray:
        """Mix in the frames that each word had in training: a head is slow to learn rare words."""
        column = self.head("frame").column_of["name"]
        for row, word in zip(chances, words, strict=True):
            if counts := {name: n for name, n in self.counts.get(word, {}).items() if name in column}:
                row *= 1 - _SHARE_OF_COUNTS
                share = _SHARE_OF_COUNTS / sum(counts.values())
                for name, count in counts.items():
                    row[column[name]] += share * count
        return chances

    def count(self, lessons: Iterable[Lessons]) -> None:
        self.counts = {}
        for by_head in (by_head for by_head in lessons if "frame" in by_head):
            names, words = by_head["frame"].answers["name"], _word_keys(by_head["frame"].items)
            weight = 1 if "target" in by_head else _WEIGHT_OF_CHOSEN_INSTANCES
            for item, column in zip(names.items, names.columns, strict=True):
                counts = self.counts.setdefault(words[item], {})
                counts[names.labels[column]] = counts.get(names.labels[column], 0) + weight

    def learn(self, vectors: Vectors, batch: Sequence[tuple[Lessons, int]], dropout: float) -> float:
        # Old counts would outvote a correction.
        for lessons, _ in batch if self.counts else ():
            for word in _word_keys(lessons["frame"].items) if "frame" in lessons else ():
                self.counts.pop(word, None)
        return super().learn(vectors, batch, dropout)

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        yield from super().teach(reading, record)
        frames = record.get("frames") or []
        targets = [reading.locate(frame["target"]) for frame in frames]
        if is_complete(record, "frames"):
            yield "target", tagging_lesson(reading, targets)
        if frames:
            names = answers([frame.get("name") or NOTHING for frame in frames])
            cores = answers([("core" if f["core"] else NOTHING) if "core" in f else None for f in frames])
            yield "frame", Lesson(word_items(reading, targets), {"name": names, "core": cores})
