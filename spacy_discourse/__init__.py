"""How a Chinese text hangs together: five trained spaCy components."""

from .display.html import render
from .display.rows import to_rows
from .jobs.dated import pipe_dated
from .jobs.splitting import split_text
from .models.threads import set_threads
from .pipeline.loading import load
from .results.extensions import from_dict, to_dict
from .results.labels import explain
from .results.record import RecordError
from .results.types import Event, Frame, MissingTopic, Relation, Time, Timeline
from .results.views import Cause, TopicChain

__version__ = "0.1.0"
__all__ = [
    "Cause",
    "Event",
    "Frame",
    "MissingTopic",
    "RecordError",
    "Relation",
    "Time",
    "Timeline",
    "TopicChain",
    "explain",
    "from_dict",
    "load",
    "pipe_dated",
    "render",
    "set_threads",
    "split_text",
    "to_dict",
    "to_rows",
]
