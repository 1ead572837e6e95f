"""From the link written before each clause to the tree and its three label sets."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from ..decoding.tree import build_tree
from ..results.labels import CATEGORY_OF, PDTB_CLASSES, ROLES, frame_relation_of
from ..results.record import RELATION_LAYERS
from .passage import NotationError, Passage

# Each code's sense, and its PDTB class unless the labeller names another.
CODES = {
    "ca": ("cause", "Contingency"),
    "in": ("inference", "Contingency"),
    "hy": ("hypothesis", "Contingency"),
    "co": ("condition", "Contingency"),
    "pu": ("purpose", "Contingency"),
    "pa": ("parallel", "Expansion"),
    "ex": ("explanation", "Expansion"),
    "su": ("succession", "Temporal"),
    "pr": ("progression", "Expansion"),
    "al": ("alternative", "Expansion"),
    "ct": ("contrast", "Comparison"),
    "cc": ("concession", "Comparison"),
    "ot": ("otherwise", "Contingency"),
    "at": ("attribution", None),
}
_CLASSES = dict(zip("CKET", PDTB_CLASSES, strict=True))
LINK = re.compile(
    rf"\+|no|(?P<bars>\|*)(?P<code>{'|'.join(CODES)})(?P<way>[<>])?(?:/(?P<pdtb>[CKET]))?(?:\[(?P<words>[^\]]+)\])?"
)

Links = dict[int, re.Match[str]]


def compile_links(passage: Passage, links: Links) -> dict[str, list[dict[str, Any]]]:
    if unlinked := [i + 1 for i in range(1, len(passage.clauses)) if i not in links]:
        raise NotationError(f"clauses {unlinked} need a link")
    layers: dict[str, list[dict[str, Any]]] = {layer: [] for layer in RELATION_LAYERS}
    openers = {sentence.start for sentence in passage.sentences}
    for first, second in sorted(_nodes(passage, links), key=lambda node: node[1].start):
        link = links[second.start]
        sense, pdtb = CODES[link["code"]]
        node: dict[str, Any] = {"arg1": passage.span(first), "arg2": passage.span(second)}
        if sense in ROLES:
            node["roles"] = list(ROLES[sense][:: -1 if link["way"] == "<" else 1])
        if link["words"]:
            node["connectives"] = _find_connectives(passage, link["words"].split(","), first, second)
        layers["frame_relations"].append({**node, "label": frame_relation_of(sense)})
        if pdtb:
            layer = "explicit_relations" if link["words"] else "implicit_relations"
            layers[layer].append({**node, "label": _CLASSES.get(link["pdtb"], pdtb)})
        if pdtb and second.start not in openers:
            subtype = "parallel" if sense == "explanation" else sense
            layers["compound_relations"].append({**node, "label": CATEGORY_OF[subtype], "subtype": subtype})
    return layers


def _nodes(passage: Passage, links: Links) -> Iterator[tuple[range, range]]:
    for sentence in passage.sentences:
        cuts = [i for i in sentence[1:] if links[i]["code"]]
        edges = [sentence.start, *cuts, sentence.stop]
        for start, middle, end in build_tree([-len(links[i]["bars"]) for i in cuts]):
            yield range(edges[start], edges[middle]), range(edges[middle], edges[end])
    yield from (pair for pair in pairwise(passage.sentences) if links[pair[1].start]["code"])


def _find_connectives(passage: Passage, quotes: list[str], first: range, second: range) -> list[list[int]]:
    found: list[list[int]] = []
    for quote in quotes:
        word = quote.lstrip("0123456789")
        if word != quote:
            clause = int(quote.removesuffix(word)) - 1
            if not first.start <= clause < second.stop:
                raise NotationError(
                    f"{quote} is outside the arguments of the link at clause {second.start + 1}"
                )
            span = passage.find(word, clause)
        else:
            nearest_first = chain(second[:1], reversed(first), second[1:])
            span = next((span for span in passage.occurrences(word, nearest_first) if span not in found), [])
        if not span:
            where = f"clauses {first.start + 1}-{second.stop}"
            raise NotationError(
                f"{word} is not in {where}, which the link at clause {second.start + 1} joins"
            )
        found.append(span)
    return sorted(found)
