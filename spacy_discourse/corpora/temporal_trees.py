"""Zhang and Xue's temporal dependency trees, over Wikinews articles and Grimm's tales."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .annotations import Entry, reduced_order
from .base import Record, new_record
from .cec import iso_date
from .files import find
from .spacing import BLANK_LINE_OR_HEADING, Respaced, Span

REPOSITORY = "yuchenz+structured_temporal_relations_corpus"
_DATELINE = re.compile("^【.*?讯】", re.MULTILINE)

Node = tuple[int, ...]  # sentence, first token, last token


class _Edge(NamedTuple):
    child: Node
    is_time: bool
    parent: Node
    label: str


def read(root: Path) -> Iterator[Record]:
    yield from read_wikinews(root)
    yield from read_grimm(root)


def read_wikinews(root: Path) -> Iterator[Record]:
    return _read(root / REPOSITORY, "news_data", "wikinews", "news")


def read_grimm(root: Path) -> Iterator[Record]:
    return _read(root / REPOSITORY, "grimm_data", "grimm", "fiction")


def _read(repository: Path, folder: str, corpus: str, genre: str) -> Iterator[Record]:
    for path in find(repository, f"{folder}/{corpus}.*.txt"):
        trees = _trees(path.with_suffix(".tdt"))
        for article in re.split("^filename:", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            name, raw = article.split("\n", 1)
            respaced = Respaced(raw.replace("`", " "), BLANK_LINE_OR_HEADING)
            dateline = _DATELINE.search(respaced.text)
            record = new_record(
                respaced.text,
                corpus=corpus,
                path=f"{folder}/{path.name}#{name.strip()}",
                split=path.name.split(".")[1],
                genre=genre,
                date=iso_date(dateline[0]) if dateline else None,
            )
            edges = trees[name.strip()]
            # Its states count as events, so its triggers are not the project's.
            yield record | {
                "timeline": _timeline(edges, _spans(edges, raw, respaced)),
                "partial": ["timeline"],
            }


def _trees(path: Path) -> dict[str, list[_Edge]]:
    trees = defaultdict(list)
    for line in filter(str.strip, path.read_text("utf-8").splitlines()):
        fields = line.split()
        child, parent = tuple(map(int, fields[1:4])), tuple(map(int, fields[5:8]))
        trees[fields[0]].append(_Edge(child, fields[4].startswith("Timex"), parent, fields[8]))
    return trees


def _spans(edges: list[_Edge], raw: str, respaced: Respaced) -> dict[Node, Span]:
    token = re.compile(r"\S+")
    sentences = [list(token.finditer(raw, *line.span())) for line in re.finditer("^.*", raw, re.MULTILINE)]
    return {
        (line, first, last): respaced.span(sentences[line][first].start(), sentences[line][last].end())
        for line, first, last in (edge.child for edge in edges)
    }


def _timeline(edges: list[_Edge], spans: dict[Node, Span]) -> Entry:
    times = {node: i for i, node in enumerate(sorted({edge.child for edge in edges if edge.is_time}))}
    indices = {node: i for i, node in enumerate(sorted(spans.keys() - times.keys()))}
    events: list[Entry] = [{"trigger": spans[node]} for node in indices]
    # A time stands for the events that it dates: what precedes it precedes them.
    members = defaultdict(list, {node: [index] for node, index in indices.items()})
    for child, _, parent, label in edges:
        if child in indices and parent in times and label in ("Depend-on", "includes"):
            events[indices[child]]["time"] = times[parent]
            members[parent].append(indices[child])
    pairs = []
    for child, _, parent, label in edges:
        if label in ("before", "after"):
            earlier, later = (parent, child) if label == "before" else (child, parent)
            pairs += [(i, "before", j) for i in members[earlier] for j in members[later]]
        elif label in ("overlap", "includes") and child in indices and parent in indices:
            pairs.append((indices[parent], "overlap", indices[child]))
    order = reduced_order(pairs)
    return {"times": [{"span": spans[node]} for node in times], "events": events, "order": order, "same": []}
