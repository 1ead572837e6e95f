"""How a Chinese text hangs together: five trained spaCy components."""

from .pipeline.loading import load
from .results.extensions import from_dict, to_dict
from .results.labels import explain
from .results.record import RecordError
from .results.types import Event, Frame, MissingTopic, Relation, Time, Timeline

__version__ = "0.1.0"
__all__ = [
    *("load", "to_dict", "from_dict", "explain", "RecordError"),
    *("Relation", "Frame", "MissingTopic", "Event", "Time", "Timeline"),
]
