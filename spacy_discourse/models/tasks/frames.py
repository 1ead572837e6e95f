"""Frame targets, their frames, each clause's core target, and the relations between the units."""

from collections.abc import Iterator, Sequence

from ...results.record import Record, is_complete
from ...text.normalize import Offsets
from ..head import HeadSize
from ..items import NOTHING, Lesson, answers, winners
from ..reading import Reading, columns
from .base import rounded
from .relations import RelationTask
from .tagging import TAGGER_SIZE, tagged_words, tagging_items, tagging_lesson, word_items

# Below this, the best frame is a guess, and the target stays unnamed.
_SURE_OF_NAME = 0.4
# A clause whose best target is this unlikely to be core only sets the scene.
_MAY_BE_CORE = 0.15


class FrameTask(RelationTask):
    name = "frame_discourse"
    layers = ("frames", "frame_relations")
    relation_layers = ("frame_relations",)
    sizes = {**RelationTask.sizes, "target": TAGGER_SIZE, "frame": HeadSize(160, 4096, 0.5)}

    def predict(self, reading: Reading) -> Record:
        targets: list[Offsets] = []
        if reading.clauses:
            targets, _ = tagged_words(reading, self.ask("target", reading, tagging_items(reading))["tag"])
        return {"frames": self.identify(reading, targets, forced=False), **super().predict(reading)}

    def identify(self, reading: Reading, targets: Sequence[Offsets], forced: bool = True) -> list[Record]:
        """The frames of targets in text order. If `forced`, each gets a name."""
        if not targets:
            return []
        labels = self.head("frame").labels
        chances = self.ask("frame", reading, word_items(reading, targets))
        is_core = chances["core"][:, labels["core"].index("core")]
        cores = {
            i
            for i in winners(is_core, reading.clause_at(columns(targets)[0])).tolist()
            if is_core[i] > _MAY_BE_CORE
        }
        named = chances["name"]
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
