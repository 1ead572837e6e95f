from .base import DiscourseComponent
from .factories import register


class MissingTopicFinder(DiscourseComponent):
    """The clauses that lack a topic, and where it stands, in `doc._.missing_topics`."""

    task_name = "missing_topic"


make_missing_topic = register(MissingTopicFinder, {"gap_f": 0.4, "topic_f": 0.4, "topic_object_f": 0.2})
