"""Where each layer's entries stand, so that two records of one text can be matched."""

from collections.abc import Hashable
from itertools import accumulate
from typing import Any

from ..results.record import RELATION_LAYERS, Record, is_complete
from .counts import Counts, compare


def entries(record: Record, layer: str) -> list[Record]:
    """A timeline's entries are its events."""
    held = record.get(layer) or []
    return held["events"] if isinstance(held, dict) else held


def by_place(record: Record, layer: str) -> dict[Hashable, Record]:
    if layer in RELATION_LAYERS:
        return _by_boundary(record, layer)
    if layer == "missing_topics":
        return {gap["clause"][1]: gap for gap in entries(record, layer)}
    word = {"frames": "target", "timeline": "trigger"}[layer]
    return {tuple(entry[word]): entry for entry in entries(record, layer)}


def _by_boundary(record: Record, layer: str) -> dict[Hashable, Record]:
    """Relations are matched where their arguments meet, whatever punctuation a corpus counts in or out."""
    letters_before = [0, *accumulate(char.isalnum() for char in record["text"])]

    def boundary(relation: Record) -> int:
        between = [start for start, _ in relation.get("connectives", ()) if start >= relation["arg1"][1]]
        return letters_before[min([relation["arg2"][0], *between])]

    return {boundary(relation): relation for relation in entries(record, layer) if relation["label"]}


def values(record: Record, layer: str, field: str | None) -> dict[Hashable, Any]:
    """The field by place, where it is set. Without a field, only the place matters."""
    placed = by_place(record, layer).items()
    return {place: field is None or entry[field] for place, entry in placed if not field or entry.get(field)}


def count_field(gold: Record, predicted: Record, layer: str, field: str | None) -> Counts:
    return compare(values(gold, layer, field), values(predicted, layer, field), is_complete(gold, layer))
