from .factories import register
from .relations import RelationComponent


class ImplicitRelation(RelationComponent):
    """PDTB classes, in `doc._.implicit_relations` and `doc._.explicit_relations`."""

    task_name = "implicit_relation"


make_implicit_relation = register(ImplicitRelation, {"implicit_f": 1.0, "explicit_f": 0.0})
