"""The spaCy components. Importing this registers them, their scorer and methods, and `doc._`."""

from .. import classic, scoring  # noqa: F401
from ..results.extensions import register_extensions
from . import compound_relation, event_timeline, frame_discourse, implicit_relation, missing_topic, sentences  # noqa: F401

register_extensions()
