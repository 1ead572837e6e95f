"""How far two blind passes agree with each other, and one with the people who labelled public corpora."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..results.record import Record
from ..scoring.counts import Counts, compare, total
from ..scoring.layers import count_topics
from ..scoring.places import by_place, count_field
from ..scoring.timeline import count_coreference, count_time_links, ordered_pairs

LabelPair = tuple[Hashable, Hashable]
# Where each corpus keeps the relations that people labelled.
PEOPLE_LAYERS = {"ted-cdb": "implicit_relations", "cedcc": "frame_relations"}


class LabelAgreement(NamedTuple):
    """`commonest` is the accuracy of always giving the first side's commonest label."""

    items: int
    accuracy: float
    kappa: float | None
    commonest: float


def agree(pairs: Sequence[LabelPair]) -> LabelAgreement:
    """Cohen's kappa is None where both sides use one and the same label throughout."""
    if not pairs:
        raise ValueError("Agreement needs at least one item that both sides labelled.")
    size, same = len(pairs), sum(a == b for a, b in pairs)
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(count * second[label] for label, count in first.items())
    kappa = (same * size - chance) / (size**2 - chance) if chance < size**2 else None
    return LabelAgreement(size, same / size, kappa, max(first.values()) / size)


def label_agreement(first: Iterable[Record], second: Iterable[Record]) -> dict[str, LabelAgreement]:
    """By layer, on the items that both passes found. A layer without any is left out."""
    pairs: dict[str, list[LabelPair]] = defaultdict(list)
    for a, b in _twins(first, second):
        theirs = _labels(b)
        for name, ours in _labels(a).items():
            pairs[name] += [(ours[place], theirs[name][place]) for place in ours if place in theirs[name]]
    return {name: agree(shared) for name, shared in pairs.items() if shared}


def span_agreement(first: Iterable[Record], second: Iterable[Record]) -> dict[str, Counts]:
    """By layer. `labelled` counts the first pass, and `predicted` the second."""
    tallies = [_count_spans(a, b) for a, b in _twins(first, second)]
    return {name: total(tally[name] for tally in tallies) for name in tallies[0]}


def people_agreement(ours: Iterable[Record], documents: Iterable[Record]) -> dict[str, LabelAgreement]:
    """By corpus. Each of `ours` names a corpus, a document and two arguments, and gives them a label."""
    theirs = {
        (doc["meta"]["corpus"], doc["meta"]["document"], *entry["arg1"], *entry["arg2"]): entry["label"]
        for doc in documents
        if doc["meta"]["corpus"] in PEOPLE_LAYERS
        for entry in doc[PEOPLE_LAYERS[doc["meta"]["corpus"]]]
        if entry["label"] and "kind" not in entry
    }
    pairs = defaultdict(list)
    for entry in ours:
        place = entry["corpus"], entry["document"], *entry["arg1"], *entry["arg2"]
        if place not in theirs:
            raise ValueError(f"{place[0]} has no relation at {list(place[2:])} in document {place[1]}.")
        pairs[entry["corpus"]].append((theirs[place], entry["label"]))
    return {corpus: agree(labels) for corpus, labels in pairs.items()}


def _twins(first: Iterable[Record], second: Iterable[Record]) -> Iterator[tuple[Record, Record]]:
    a, b = ({record["meta"]["id"]: record for record in side} for side in (first, second))
    if not a or a.keys() != b.keys():
        raise ValueError(
            f"Both passes must hold the same passages; only one has {sorted(a.keys() ^ b.keys())}."
        )
    return ((a[key], b[key]) for key in a)


def _labels(record: Record) -> dict[str, Mapping[Any, Hashable]]:
    """Each layer's labels by place. An unnamed frame and a target that is not core are labels too."""

    def field(layer: str, name: str) -> dict[Hashable, Hashable]:
        return {place: entry[name] for place, entry in by_place(record, layer).items()}

    nodes = by_place(record, "frame_relations").items()
    return {
        "PDTB class": field("implicit_relations", "label") | field("explicit_relations", "label"),
        "PDTB class, implicit only": field("implicit_relations", "label"),
        "Compound category": field("compound_relations", "label"),
        "Compound subtype": field("compound_relations", "subtype"),
        "Frame relation": field("frame_relations", "label"),
        "Roles": {place: tuple(node["roles"]) for place, node in nodes if "roles" in node},
        "Topic source": field("missing_topics", "source"),
        "Frame name": field("frames", "name"),
        "Core target": field("frames", "core"),
        "Event type": field("timeline", "type"),
        "Event status": field("timeline", "status"),
        "Event order": ordered_pairs(record["timeline"]),
    }


def _count_spans(a: Record, b: Record) -> dict[str, Counts]:
    theirs = _spans(b)
    exact = {
        name: compare(dict.fromkeys(ours), dict.fromkeys(theirs[name])) for name, ours in _spans(a).items()
    }
    return exact | {
        "Topic phrases": count_topics(a, b)["topic"],
        "Frame targets": count_field(a, b, "frames", None),
        "Event triggers": count_field(a, b, "timeline", None),
        "Event-time links": count_time_links(a, b),
        "Event coreference": count_coreference(a, b),
    }


def _spans(record: Record) -> dict[str, list[Hashable]]:
    nodes, times = record["frame_relations"], record["timeline"]["times"]
    return {
        "Tree nodes": [(*node["arg1"], *node["arg2"]) for node in nodes],
        "Tree nodes, compound only": [
            (*node["arg1"], *node["arg2"]) for node in record["compound_relations"]
        ],
        "Relation words": [tuple(word) for node in nodes for word in node.get("connectives", ())],
        "Time expressions": [tuple(time["span"]) for time in times],
        "Time expressions with values": [(*time["span"], time["value"]) for time in times],
        "Clauses that lack a topic": list(by_place(record, "missing_topics")),
    }
