"""Compile the compact notation of docs/labelling.md into records."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from ..results.labels import EVENT_TYPES, TOPIC_SOURCES
from ..results.ordering import RELATIONS, reduce_order
from ..text.times import bounds
from .links import LINK, Links, compile_links
from .passage import NotationError, Passage
from .ranks import RANK, Rank, compare, read_rank

_TYPES = dict(zip("aomcspe", EVENT_TYPES, strict=True))
_STATUSES = {None: "happened", "p": "planned", "m": "possible", "n": "negated"}
_SOURCES = dict(zip("soxu", TOPIC_SOURCES, strict=True))
_TOPIC = re.compile(r"<(?P<source>[soxu])(?P<clause>\d+)?(?::(?P<words>.+))?")
_TIME = re.compile(r"T(?P<name>\d+):(?P<words>.+)=(?P<value>[^=]+)")
_TARGET = re.compile(
    r"(?P<core>\*)?(?P<words>[^=:@#!*<>|\[]+)(?:=(?P<frame>[^:@#!]+))?"
    rf"(?::(?P<type>[aomcspe])(?P<rank>{RANK})?(?:!(?P<status>[pmn])|@(?P<time>\d+)|#(?P<chain>\w+))*)?"
)


def split_blocks(notation: str) -> Iterator[tuple[str, str]]:
    """Each passage's id and its lines."""
    for block in re.split(r"^# *", notation, flags=re.MULTILINE)[1:]:
        header, _, lines = block.partition("\n")
        yield header.split()[0], lines


def compile_passage(passage: Passage, lines: str, frame_names: Collection[str]) -> dict[str, Any]:
    """The layers that `lines` give a passage. Raises one NotationError that lists every fault."""
    sheet = _Sheet(passage, frame_names)
    faults = []
    for line in filter(str.strip, lines.splitlines()):
        number, *tokens = line.split()
        for token in tokens:
            try:
                sheet.read(number, token)
            except ValueError as error:
                faults.append(f"line {number}: {error}")
    if faults:
        raise NotationError("; ".join(faults))
    wanted = passage.record["layers"]
    layers: dict[str, Any] = {"clauses": [list(clause) for clause in passage.clauses]}
    if wanted in ("all", "basic", "tree+topics", "tree"):
        layers |= compile_links(passage, sheet.links)
    if wanted in ("all", "basic", "tree+topics", "topics"):
        layers["missing_topics"] = [sheet.topics[clause] for clause in sorted(sheet.topics)]
    if wanted == "all":
        layers |= {
            "frames": sorted(sheet.frames, key=lambda frame: frame["target"]),
            "timeline": sheet.timeline(),
        }
    if wanted == "basic":
        layers |= {"timeline": sheet.bare_events(), "partial": ["timeline.order"]}
    return layers


def _event(span: list[int], match: re.Match[str], time: int | None = None) -> dict[str, Any]:
    return {
        "trigger": span,
        "type": _TYPES[match["type"]],
        "status": _STATUSES[match["status"]],
        "time": time,
    }


class _Sheet:
    def __init__(self, passage: Passage, frame_names: Collection[str]) -> None:
        self.passage, self.frame_names = passage, frame_names
        self.links: Links = {}
        self.topics: dict[int, dict[str, Any]] = {}
        self.frames: list[dict[str, Any]] = []
        self.cores: set[int] = set()
        self.times: dict[str, dict[str, Any]] = {}
        self.events: list[tuple[list[int], re.Match[str]]] = []

    def read(self, number: str, token: str) -> None:
        clause = int(number) - 1
        if not 0 <= clause < len(self.passage.clauses):
            raise NotationError("there is no such clause")
        if match := LINK.fullmatch(token):
            self.links[clause] = match
        elif match := _TOPIC.fullmatch(token):
            self.topics[clause] = self._topic(clause, match)
        elif match := _TIME.fullmatch(token):
            value = None if match["value"] == "?" else match["value"]
            if value:
                bounds(value)
            self.times[match["name"]] = {"span": self.passage.find(match["words"], clause), "value": value}
        elif match := _TARGET.fullmatch(token):
            self._add_target(clause, match)
        else:
            raise NotationError(f"cannot read {token}")

    def _topic(self, clause: int, match: re.Match[str]) -> dict[str, Any]:
        source, topic = _SOURCES[match["source"]], None
        if match["words"] and source == "unstated":
            raise NotationError("an unstated topic quotes no words")
        if match["words"]:
            earlier = [int(match["clause"]) - 1] if match["clause"] else range(clause - 1, -1, -1)
            for candidate in (candidate for candidate in earlier if 0 <= candidate < clause):
                if found := list(self.passage.occurrences(match["words"], [candidate])):
                    topic = found[-1 if source == "object" else 0]
                    break
            else:
                raise NotationError(f"the topic {match['words']} is not in an earlier clause")
        elif source != "unstated":
            topic = self.topics[max(self.topics)]["topic"] if self.topics and source == "subject" else None
            if topic is None:
                raise NotationError("quote the topic, or write <u again if it is still unnamed")
        return {"clause": list(self.passage.clauses[clause]), "topic": topic, "source": source}

    def _add_target(self, clause: int, match: re.Match[str]) -> None:
        span = self.passage.find(match["words"], clause)
        if any(span[0] < frame["target"][1] and frame["target"][0] < span[1] for frame in self.frames):
            raise NotationError(f"{match['words']} overlaps another target (a second occurrence is word^2)")
        if match["frame"] and match["frame"] not in self.frame_names:
            raise NotationError(f"{match['frame']} is not a known frame")
        if match["core"]:
            if clause in self.cores:
                raise NotationError("a clause has one core target")
            self.cores.add(clause)
        self.frames.append({"target": span, "name": match["frame"], "core": bool(match["core"])})
        if match["type"]:
            self.events.append((span, match))

    def bare_events(self) -> dict[str, Any]:
        """A timeline without times, order or coreference."""
        events = sorted((_event(*event) for event in self.events), key=lambda event: event["trigger"])
        if len(events) < len(self.frames):
            raise NotationError("every word needs an event type, as in 起火:e")
        return {"times": [], "events": events, "order": [], "same": []}

    def timeline(self) -> dict[str, Any]:
        names = sorted(self.times, key=lambda name: self.times[name]["span"])
        events, ranks = [], list[Rank]()
        chains: dict[str, list[int]] = defaultdict(list)
        for index, (span, match) in enumerate(sorted(self.events, key=lambda event: event[0])):
            if match["time"] and match["time"] not in names:
                raise NotationError(f"{match[0]} refers to a time that is not defined")
            chain = chains[match["chain"] or f" {index}"]
            if not chain and not match["rank"]:
                raise NotationError(f"{match[0]} needs a rank")
            ranks.append(ranks[chain[0]] if chain else read_rank(match["rank"]))
            chain.append(index)
            events.append(_event(span, match, names.index(match["time"]) if match["time"] else None))
        labels = np.array([[RELATIONS.index(compare(a, b)) for b in ranks] for a in ranks])
        for chain in chains.values():
            labels[np.ix_(chain, chain)] = RELATIONS.index("overlap")
        same = [chain for chain in chains.values() if len(chain) > 1]
        order = reduce_order(labels, same=same) if events else []
        return {"times": [self.times[name] for name in names], "events": events, "order": order, "same": same}
