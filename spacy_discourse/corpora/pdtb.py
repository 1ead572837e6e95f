"""The Penn Discourse Treebank's pipe format: one relation per line, with offsets into a raw file."""

import re

from ..results.labels import PDTB_CLASSES
from .annotations import Entry, in_text_order, is_empty, roles
from .spacing import Respaced, Span, argument

_TYPE, _CONNECTIVE, _INSERTED, _SENSE, _ARG1, _ARG2 = 0, 1, 7, 8, 14, 20
_WITHOUT_RELATION = ("EntRel", "NoRel", "Hypophora")
_MISSPELLINGS = {"Cmparison": "Comparison"}
# Level-3 senses: whose roles they take, and whether Arg1 has the first of them.
_DIRECTIONS = {
    "result": ("cause", True),
    "reason": ("cause", False),
    "arg1-as-cond": ("condition", True),
    "arg2-as-cond": ("condition", False),
    "arg2-as-goal": ("purpose", True),
    "arg1-as-goal": ("purpose", False),
    "arg2-as-denier": ("concession", True),
    "arg1-as-denier": ("concession", False),
    "precedence": ("succession", True),
    "succession": ("succession", False),
}


def layers(annotations: str, respaced: Respaced) -> Entry:
    """A record's two PDTB layers. Lines that lack an argument or a known sense are left out."""
    found: dict[str, list[Entry]] = {"implicit_relations": [], "explicit_relations": []}
    for line in filter(str.strip, annotations.split("\n")):
        fields = line.split("|")
        if len(fields) <= _ARG2:
            raise ValueError(f"A PDTB line needs more than {_ARG2} fields: {line!r}")
        if relation := _relation(fields, respaced):
            found["explicit_relations" if fields[_TYPE] == "Explicit" else "implicit_relations"].append(
                relation
            )
    return {name: in_text_order(relations) for name, relations in found.items()} | {"partial": list(found)}


def sense_fields(sense: str, *, arg1_is_first: bool = True) -> Entry:
    """`label`, `subtype` and `roles` of a sense such as `Contingency.Cause+Belief.Reason+Belief`."""
    label, subtype, direction, *_ = [level.split("+")[0] for level in sense.strip().split(".")] + ["", ""]
    label = _MISSPELLINGS.get(label, label)
    if label not in PDTB_CLASSES:
        return {}
    one_sided, arg1_leads = _DIRECTIONS.get(direction.lower(), ("", True))
    return {"label": label, "subtype": subtype or None} | roles(
        one_sided, usual_order=arg1_leads == arg1_is_first
    )


def _relation(fields: list[str], respaced: Respaced) -> Entry | None:
    arg1, arg2 = _spans(fields[_ARG1], respaced), _spans(fields[_ARG2], respaced)
    if not arg1 or not arg2:
        return None
    kind = "AltLex" if fields[_TYPE] == "AltLexC" else fields[_TYPE]
    sense = (
        {"label": None}
        if kind in _WITHOUT_RELATION
        else sense_fields(fields[_SENSE], arg1_is_first=arg1 < arg2)
    )
    first, second = (argument(respaced.text, *hull) for hull in _hulls(*sorted((arg1, arg2))))
    if not sense or is_empty(first) or is_empty(second):
        return None
    relation: Entry = {"arg1": first, "arg2": second, **sense}
    if kind == "Explicit":
        relation["connectives"] = _spans(fields[_CONNECTIVE], respaced)
    elif kind != "Implicit":
        relation["kind"] = kind
    elif fields[_INSERTED].strip() not in ("", "NONE"):
        relation["inserted"] = fields[_INSERTED].strip()
    return relation


def _spans(field: str, respaced: Respaced) -> list[Span]:
    spans = (respaced.span(int(start), int(end)) for start, end in re.findall(r"(\d+)\.\.(\d+)", field))
    return sorted(span for span in spans if not is_empty(span))


def _hulls(first: list[Span], second: list[Span]) -> tuple[Span, Span]:
    """Each argument as one span. Where they interleave, the parts that meet at the second one's start."""
    boundary = second[0][0]
    first_end = max((min(end, boundary) for start, end in first if start < boundary), default=boundary)
    resumes = min((start for start, _ in first if start >= second[0][1]), default=second[-1][1])
    return [first[0][0], first_end], [boundary, max(end for start, end in second if start < resumes)]
