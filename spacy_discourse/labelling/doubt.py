"""Where a trained model suspects a rare label. It only chooses what to read, and labels nothing."""

from ..models.tasks.topics import TopicTask, gap_items
from ..models.weights import load_backbone, load_task

_SUSPECTS = 0.15


class ObjectTopics:
    def __init__(self, weights: str) -> None:
        self._backbone, self._task = load_backbone(weights), load_task(weights, TopicTask.name)

    def __call__(self, text: str) -> bool:
        """Whether a clause may take the object before it as its topic."""
        reading = self._backbone.read(text, "zh")
        chances = self._task.ask("gap", reading, gap_items(reading))["source"]
        return bool(chances[:, self._task.head("gap").column_of["source"]["object"]].max() > _SUSPECTS)
