"""The user's text as HTML, a clause at a time, with its connectives, topics, frames and events marked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any

from ..results.build import Entry
from ..results.completion import topic_place
from ..results.record import Record
from ..results.views import Clauses
from .cells import brief, visible
from .tree import Link
from .words import Words, score_of

_OPENING = "“‘「『"
_TOPIC_COLOURS = 4


def safe(text: object) -> str:
    """For an element's content or an attribute's value."""
    return escape(visible(str(text)))


class MarkedText:
    def __init__(self, record: Record, clauses: Clauses, links: list[Link], words: Words, key: str) -> None:
        self._text, self._words, self._key = record["text"], words, key
        # Lines share out the whole text, so that punctuation shows too.
        starts = [start - (self._text[start - 1] in _OPENING) for start, _ in clauses.spans[1:]]
        self._edges = [0, *starts, len(self._text)]
        gaps = record.get("missing_topics", ())
        # Topics that overlap share one mark, which is known by its start and its colour.
        regions = _merged(gap["topic"] for gap in gaps if gap.get("topic"))
        self._topics = self._paint((span, (span[0], n % _TOPIC_COLOURS)) for n, span in enumerate(regions))
        self._connectives = self._paint((word, True) for link in links for word in link.connectives)
        self._frames = self._paint((frame["target"], frame) for frame in record.get("frames", ()))
        self._events = self._paint((e["trigger"], True) for e in record.get("timeline", {}).get("events", ()))
        self._gaps = defaultdict(list)
        for gap in gaps:
            start, end = gap["clause"]
            place = start + topic_place(self._text[start:end])
            self._gaps[place if place < end else start].append(gap)

    def _paint(self, marks: Iterable[tuple[Sequence[int], Any]]) -> list[Any]:
        """Each character's mark. Where two overlap, the earlier keeps its characters."""
        painted: list[Any] = [None] * len(self._text)
        done = 0
        for (start, end), mark in sorted(marks, key=lambda pair: pair[0][0]):
            start, done = max(start, done), max(end, done)
            painted[start:done] = [mark] * (done - start)
        return painted

    def clause(self, index: int) -> str:
        return "".join(self._with_topics(range(self._edges[index], self._edges[index + 1])))

    def _with_topics(self, chars: range) -> Iterator[str]:
        cuts = [char for char in chars if char == chars.start or char in self._gaps]
        for start, end in zip(cuts, [*cuts[1:], chars.stop], strict=False):
            yield from map(self._gap, self._gaps.get(start, ()))
            for topic, members in groupby(range(start, end), self._topics.__getitem__):
                run = list(members)
                inner = "".join(self._with_words(run))
                anchor = f' id="{self._key}-t{run[0]}"' if topic and topic[0] == run[0] else ""
                yield f'<span class="sd-topic sd-t{topic[1]}"{anchor}>{inner}</span>' if topic else inner

    def _with_words(self, chars: list[int]) -> Iterator[str]:
        runs = groupby(chars, lambda char: (self._connectives[char], self._events[char], self._frames[char]))
        for (connective, event, frame), members in runs:
            html = safe("".join(self._text[char] for char in members))
            html = f"<mark>{html}</mark>" if connective else html
            html = f"<b>{html}</b>" if event else html
            yield self._frame(frame, html) if frame else html

    def _frame(self, frame: Entry, html: str) -> str:
        phrase = self._words.phrase
        facts = frame.get("name") or phrase("unnamed"), frame.get("core") and phrase("core"), score_of(frame)
        kind = "sd-target sd-core" if frame.get("core") else "sd-target"
        tip = safe(" · ".join(filter(None, facts)))
        return f'<span class="{kind}" tabindex="0" data-frame="{tip}">{html}</span>'

    def _gap(self, gap: Entry) -> str:
        title = safe(f"{self._words.label(gap.get('source'))} {score_of(gap)}".strip())
        if not gap.get("topic"):
            return f'<span class="sd-gap" title="{title}">?</span>'
        start, colour = self._topics[gap["topic"][0]]
        topic = safe(brief(self._text, gap["topic"], 16))
        return f'<a class="sd-gap sd-t{colour}" href="#{self._key}-t{start}" title="{title}">{topic}</a>'


def _merged(spans: Iterable[Sequence[int]]) -> list[list[int]]:
    regions: list[list[int]] = []
    for start, end in sorted(map(tuple, spans)):
        if regions and start < regions[-1][1]:
            regions[-1][1] = max(regions[-1][1], end)
        else:
            regions.append([start, end])
    return regions
