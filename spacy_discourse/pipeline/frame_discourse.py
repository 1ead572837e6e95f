from .factories import register
from .relations import RelationComponent


class FrameDiscourse(RelationComponent):
    """Frames and the eleven relations between their units, in `doc._.frames` and `doc._.frame_relations`."""

    task_name = "frame_discourse"


make_frame_discourse = register(
    FrameDiscourse, {"frame_relation_f": 0.6, "frame_target_f": 0.2, "frame_name_f": 0.2}
)
