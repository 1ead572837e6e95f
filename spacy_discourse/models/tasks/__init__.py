"""One task per component: its heads, what they learn from a record, and how their scores are decoded."""

from .base import Task
from .events import EventTask
from .frames import FrameTask
from .relations import CompoundTask, ImplicitTask
from .topics import TopicTask

TASKS: dict[str, type[Task]] = {
    task.name: task for task in (ImplicitTask, CompoundTask, FrameTask, EventTask, TopicTask)
}
