"""GCDT: Chinese RST trees in five genres, read as frame relations."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from .annotations import Entry, in_text_order, is_empty, roles
from .base import Record, new_record
from .files import find
from .spacing import BLANK_LINE_OR_HEADING, Respaced, Span, argument, locate

REPOSITORY = "logan-siyao-peng+GCDT"
_GENRES = {
    "news": "news",
    "bio": "encyclopaedia",
    "interview": "talk",
    "academic": "technology",
    "whow": "howto",
}
_MULTINUCLEAR = {
    "joint-list": "parallel",
    "joint-sequence": "succession",
    "joint-disjunction": "alternative",
    "adversative-contrast": "contrast",
    "restatement-repetition": "explanation",
}
# The label, and whether the satellite has the first of the label's roles.
_SATELLITES = {
    "adversative-antithesis": ("contrast", True),
    "adversative-concession": ("contrast", True),
    "attribution-negative": ("attribution", True),
    "attribution-positive": ("attribution", True),
    "causal-cause": ("cause", True),
    "causal-result": ("cause", False),
    "contingency-condition": ("condition", True),
    "elaboration-additional": ("explanation", True),
    "mode-means": ("purpose", True),
    "purpose-goal": ("purpose", False),
    "restatement-partial": ("explanation", True),
}
# RST has one relation for conditions and hypotheses, so the relation word has to tell them apart.
_CONDITIONALS = {
    "condition": re.compile("只要|只有|除非|无论|不论|不管"),
    "hypothesis": re.compile("如果|假如|假设|倘|若|要是|万一|一旦|的话"),
}
_CITATION = re.compile(r"-LSB-\s*\d+\s*-RSB-")
_CLAUSE_PUNCTUATION = re.compile("[，；。！？：,;!?:\n]")


def read(root: Path) -> Iterator[Record]:
    repository = root / REPOSITORY
    for path in find(repository, "data/xml/*/*.xml"):
        split, genre = path.parent.name, _GENRES[path.stem.split("_")[1]]
        if split == "double":
            continue
        markup = path.read_text("utf-8")
        text = Respaced(_unescape(html.unescape(re.sub("<[^>]*>", "", markup))), BLANK_LINE_OR_HEADING).text
        created = re.search(r'dateCreated="(\d{4}-\d\d-\d\d)"', markup)
        record = new_record(
            text,
            corpus="gcdt",
            path=path.relative_to(repository).as_posix(),
            split=split,
            genre=genre,
            date=created[1] if created and genre == "news" else None,
        )
        tree = parse(repository / "data/rs3" / split / f"{path.stem}.rs3").getroot()
        yield record | {
            "frame_relations": in_text_order(_relations(tree, text)),
            "partial": ["frame_relations"],
        }


def _unescape(text: str) -> str:
    return _CITATION.sub("", text).replace("-LSB-", "[").replace("-RSB-", "]")


def _relations(tree: Element, text: str) -> Iterator[Entry]:
    for first, second, label, usual_order in _links(tree, text):
        arg1, arg2 = argument(text, *first), argument(text, *second)
        if is_empty(arg1) or is_empty(arg2) or arg1[1] > arg2[0]:
            continue
        between = text[arg1[1] : arg2[0]]
        if not _CLAUSE_PUNCTUATION.search(between) or re.search(r"\w", between):
            continue
        if label == "condition":
            condition = text[slice(*(arg1 if usual_order else arg2))]
            label = next((name for name, words in _CONDITIONALS.items() if words.search(condition)), "")
        if label:
            yield {"arg1": arg1, "arg2": arg2, "label": label, **roles(label, usual_order=usual_order)}


def _links(tree: Element, text: str) -> Iterator[tuple[Span, Span, str, bool]]:
    """The two sides of each relation that has a label, in text order, and whether its roles are too."""
    units = _unit_spans(tree, text)
    nuclear = {"span"} | {rel.get("name") for rel in tree.iterfind(".//rel[@type='multinuc']")}
    nuclei: dict[str, list[str]] = defaultdict(list)
    satellites: dict[str, list[str]] = defaultdict(list)
    names = {node.attrib["id"]: node.get("relname", "") for node in tree.iterfind("body/*[@id]")}
    for element in tree.iterfind("body/*[@parent]"):
        children = nuclei if element.get("relname") in nuclear else satellites
        children[element.attrib["parent"]].append(element.attrib["id"])

    def core(node: str) -> Span:
        return units[node] if node in units else _hull([extent(child) for child in nuclei[node]])

    @cache
    def extent(node: str) -> Span:
        return _hull([core(node), *map(extent, satellites[node])])

    for node in names:
        for left, right in pairwise(sorted(nuclei[node], key=extent)):
            if names[right] in _MULTINUCLEAR:
                yield extent(left), extent(right), _MULTINUCLEAR[names[right]], True
        # The nearest satellite attaches first, so that a farther one is adjacent to the result.
        nucleus = core(node)
        for child in sorted(satellites[node], key=lambda child: abs(extent(child)[0] - nucleus[0])):
            satellite = extent(child)
            if names[child] in _SATELLITES:
                label, satellite_leads = _SATELLITES[names[child]]
                first, second = sorted((satellite, nucleus))
                yield first, second, label, satellite_leads == (satellite < nucleus)
            nucleus = _hull([nucleus, satellite])


def _unit_spans(tree: Element, text: str) -> dict[str, Span]:
    segments = tree.findall("body/segment")
    positions = [position for position, char in enumerate(text) if not char.isspace()] + [len(text)]
    pieces = ("".join(Respaced(_unescape(segment.text or "")).text.split()) for segment in segments)
    return {
        segment.attrib["id"]: [positions[start], positions[end]]
        for segment, (start, end) in zip(segments, locate("".join(text.split()), pieces), strict=True)
    }


def _hull(spans: list[Span]) -> Span:
    return [min(start for start, _ in spans), max(end for _, end in spans)]
