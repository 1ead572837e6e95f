from .factories import register
from .relations import RelationComponent


class CompoundRelation(RelationComponent):
    """Xing Fuyi's categories and subtypes inside each sentence, in `doc._.compound_relations`."""

    task_name = "compound_relation"


make_compound_relation = register(CompoundRelation, {"compound_f": 0.5, "compound_subtype_f": 0.5})
