"""What a correction leaves behind of the old answer, and must not be learned."""

from collections import defaultdict
from collections.abc import Iterator

from ..models.head import Labels
from ..results.record import Record

# These nearly always have roles, so roles that a user leaves out are unknown and not absent.
_ONE_SIDED_CLASSES = ("Contingency", "Temporal")


class RelationCleaner:
    """The label wins. `labels` are the head's, before retraining: they say what may go together."""

    def __init__(self, labels: Labels) -> None:
        self._parents: dict[tuple[str, frozenset[str]], set[str]] = defaultdict(set)
        for output in ("subtype", "roles"):
            for name in labels.get(output, ()):
                parent, child = name.split("\t", 1)
                self._parents[output, frozenset(child.split("/"))].add(parent)

    def __call__(self, entry: Record) -> Record:
        label, subtype, roles = entry["label"], entry.get("subtype"), entry.get("roles")
        spans = {key: entry[key] for key in ("arg1", "arg2", "connectives") if key in entry}
        if not label:
            return spans | {"label": None}
        if any("\t" in word for word in (label, subtype or "", *(roles or ()))) or "/" in "".join(
            roles or ()
        ):
            raise ValueError("a label cannot hold a tab, nor a role a slash.")
        if subtype and not self._fits("subtype", subtype.split("/"), label):
            subtype = None
        sense = subtype or label
        if roles and not self._fits("roles", roles, sense):
            roles = None
        lacks_roles = (
            sense in self._parents.get(("roles", frozenset([""])), ()) and sense not in _ONE_SIDED_CLASSES
        )
        return spans | {"label": label, "subtype": subtype, "roles": roles, "lacks_roles": lacks_roles}

    def _fits(self, output: str, words: list[str], parent: str) -> bool:
        """Words that the model has never used are the user's own, and fit anywhere. Roles may be swapped."""
        return parent in self._parents.get((output, frozenset(words)), {parent})


def clean_gaps(gaps: list[Record]) -> Iterator[Record]:
    """The topic wins over its source."""
    for gap in gaps:
        if gap.get("topic") and gap.get("source") == "unstated":
            yield gap | {"source": "other"}
        elif not gap.get("topic") and gap.get("source") in ("subject", "object", "other"):
            yield gap | {"source": "unstated"}
        else:
            yield gap
