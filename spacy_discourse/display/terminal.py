"""A Doc's analysis as plain text."""

from collections.abc import Iterator

from spacy.tokens import Doc

from ..results.build import Entry
from ..results.extensions import record_view
from ..results.record import LAYERS
from ..results.views import Clauses, gaps_by_topic
from .cells import align, brief, fill, one_line, width, wrap
from .steps import ORDER_MARKS, earliest_first, times_without_events
from .tree import Leaf, Link, Tree
from .words import Words, score_of

LINE_WIDTH = 88
# The characters shown on each side of a topic.
_CONTEXT = 16


def format_doc(doc: Doc, labels: str = "en") -> str:
    """The layers that the Doc has, with labels in English (`en`) or Chinese (`zh`). No newline ends it."""
    return "\n\n".join("\n".join(section) for section in _Report(doc, Words(labels)).sections())


class _Report:
    def __init__(self, doc: Doc, words: Words) -> None:
        self.record, self.words = record_view(doc), words
        self.text, self.clauses = self.record["text"], Clauses(self.record)
        self.digits = len(str(len(self.clauses.spans)))

    def sections(self) -> Iterator[Iterator[str]]:
        yield self._tree()
        parts = {"missing_topics": self._topics, "timeline": self._timeline, "frames": self._frames}
        yield from (part() for layer, part in parts.items() if layer in self.record)
        if not any(layer in self.record for layer in LAYERS):
            yield iter([self.words.phrase("Not analysed: no component has run on this text.")])

    def _heading(self, title: str, remark: str = "") -> str:
        return f"{self.words.phrase(title)}  {remark}".rstrip()

    def _nothing(self, title: str, remark: str = "none found") -> str:
        return f"{self.words.phrase(title)}: {self.words.phrase(remark)}"

    def _number(self, offset: int) -> str:
        return f"{self.clauses.index(offset) + 1:>{self.digits}}"

    def _tree(self) -> Iterator[str]:
        tree = Tree(self.record, self.clauses)
        if not tree.lines:
            yield self._nothing("Clauses")
            return
        columns = [name for name in tree.label_sets if name not in tree.empty_label_sets]
        links = [line for line in tree.lines if isinstance(line, Link)]
        rows = [[*map(self.words.phrase, columns), ""], *(self._labels(link, columns) for link in links)]
        labels = iter(align(rows))
        gutter = 2 * max(line.depth for line in tree.lines)
        title = self.words.phrase("Clauses")
        indent = max(gutter + self.digits + 5, width(title) + 2)
        yield (title + " " * (indent - width(title)) + next(labels)).rstrip()
        for line in tree.lines:
            if isinstance(line, Leaf):
                yield from self._leaf(line, gutter)
            elif line.kind == "bracket":
                yield f"{'│ ' * (line.depth - 1)}├".ljust(indent - 1, "─") + f" {next(labels)}"
            else:
                yield ("│ " * line.depth).ljust(indent - 1, "┄") + f" {next(labels)}"
        yield from (self._nothing(name, "no relations found") for name in tree.empty_label_sets)

    def _leaf(self, leaf: Leaf, gutter: int) -> Iterator[str]:
        # A bracket holds two clauses or more, so none both opens and closes here.
        corners = leaf.opens or leaf.closes
        first, further = ("┌─", "┬─") if leaf.opens else ("└─", "┴─")
        lead = "│ " * (leaf.depth - corners) + (first + further * (corners - 1) if corners else "")
        start, end = self.clauses.spans[leaf.clause]
        lines = wrap(one_line(self.text[start:end]), LINE_WIDTH - gutter - self.digits - 2)
        yield f"{lead.ljust(gutter, '─' if corners else ' ')} {self._number(start)} {lines[0]}"
        margin = ("│ " * (leaf.depth - leaf.closes)).ljust(gutter + self.digits + 2)
        yield from (margin + line for line in lines[1:])

    def _labels(self, link: Link, columns: list[str]) -> list[str]:
        cells = [
            ", ".join(
                one_line(f"{self.words.relation(e)} {score_of(e)}") for e in link.relations.get(name, ())
            )
            for name in columns
        ]
        notes = ["…".join(brief(self.text, word) for word in link.connectives)]
        if roles := self.words.reversed_roles(link.entries):
            notes.append(f"({roles})")
        if link.kind == "loose":
            notes.append(f"[{brief(self.text, link.arg1, 12)} | {brief(self.text, link.arg2, 12)}]")
        return [*(cell or "-" for cell in cells), " ".join(filter(None, notes))]

    def _topics(self) -> Iterator[str]:
        groups = gaps_by_topic(self.record)
        yield self._heading("Topics") if groups else self._nothing("Topics", "no missing topics found")
        for topic, gaps in groups.items():
            before, rest = self._in_context(topic) if topic else ("", "[?]")
            yield f"  {self._number(topic[0]) if topic else ' ' * self.digits} {before}{rest}"
            for gap, line in zip(gaps, align(list(map(self._gap, gaps))), strict=True):
                branch = "└" if gap is gaps[-1] else "├"
                yield f"  {self._number(gap['clause'][0])} {' ' * width(before)}{branch}─ {line}"

    def _gap(self, gap: Entry) -> list[str]:
        source = one_line(f"{self.words.label(gap.get('source'))} {score_of(gap)}")
        return [brief(self.text, gap["clause"]), source]

    def _in_context(self, topic: tuple[int, int]) -> tuple[str, str]:
        """What precedes the topic in its clause, and the topic with what follows it."""
        start, end = self.clauses.around(topic)
        left, right = max(start, topic[0] - _CONTEXT), min(end, topic[1] + _CONTEXT)
        before = "…" * (left > start) + one_line(self.text[left : topic[0]])
        return (
            before,
            f"[{brief(self.text, topic)}]{one_line(self.text[topic[1] : right])}{'…' * (right < end)}",
        )

    def _timeline(self) -> Iterator[str]:
        timeline, label = self.record["timeline"], self.words.label
        steps = earliest_first(timeline)
        used = {step.to_previous for step in steps}
        key = [f"{mark} {self.words.phrase(name)}" for r, (mark, name) in ORDER_MARKS.items() if r in used]
        remark = f"({', '.join(key)})" if key else ""
        yield self._heading("Timeline", remark) if steps else self._nothing("Timeline", "no events found")
        rows = [
            [
                ORDER_MARKS[to_previous][0] if to_previous else " ",
                one_line(time.get("value") or "-"),
                one_line(label(event.get("status"))),
                one_line(label(event.get("type"))),
                f"{self._number(event['trigger'][0])} {brief(self.text, event['trigger'])}",
                brief(self.text, time["span"]) if time else "",
            ]
            for _, event, time, to_previous in steps
        ]
        yield from (f"  {line}" for line in align(rows))
        if times := times_without_events(timeline):
            items = [
                f"{brief(self.text, time['span'])} = {one_line(time.get('value') or '?')}" for time in times
            ]
            yield from _listed([f"{self.words.phrase('Other times')}: {items[0]}", *items[1:]])

    def _frames(self) -> Iterator[str]:
        frames = sorted((f for f in self.record["frames"] if f.get("core")), key=lambda f: f["target"][0])
        if not frames:
            yield self._nothing("Core frames")
            return
        yield self._heading("Core frames")
        yield from _listed([self._frame(frame) for frame in frames])

    def _frame(self, frame: Entry) -> str:
        name = f"<{one_line(frame['name'])}>" if frame.get("name") else ""
        return f"{self._number(frame['target'][0]).strip()} {brief(self.text, frame['target'])}{name}"


def _listed(items: list[str]) -> Iterator[str]:
    return (f"  {line}" for line in fill((f"{item}   " for item in items), LINE_WIDTH - 2))
