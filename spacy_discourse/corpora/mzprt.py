"""mZPRT: text with dropped pronouns written back in, as test data for finding gaps."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..text.segment import segment
from .base import Record, new_record
from .files import find
from .spacing import Span

REPOSITORY = "longyuewangdcu+mZPRT"
# The government report is left out: part of it is also in the raw training text.
_GENRES = {"Baidu_knows": "forum", "Movie_Subtitle": "subtitles", "Web_Fiction": "fiction"}
_MARKER = re.compile(r"<[^<>\n]{1,4}>_?(S|O|P[aq]?|R|UN)?")


def read(root: Path) -> Iterator[Record]:
    for prefix, genre in _GENRES.items():
        for path in find(root / REPOSITORY, f"1_testset_mzprt/raw/{prefix}*.zh"):
            documents = filter(str.strip, path.read_text("utf-8-sig").split("[doc]"))
            for number, document in enumerate(documents):
                text, gaps = _without_markers(document)
                key = f"{path.relative_to(root / REPOSITORY).as_posix()}#{number}"
                record = new_record(text, corpus="mzprt", path=key, split="test", genre=genre)
                topics = [{"clause": clause} for clause in _clauses_at(gaps, text)]
                yield record | {"missing_topics": topics, "partial": ["missing_topics"]}


def _without_markers(document: str) -> tuple[str, set[int]]:
    """The text, and the offsets where a subject was dropped. Its spaces stay: subtitles pause with them."""
    marked = "\n".join(filter(None, map(str.strip, document.split("\n"))))
    gaps, removed = set(), 0
    for marker in _MARKER.finditer(marked):
        if marker[1] == "S":
            gaps.add(marker.start() - removed)
        removed += len(marker[0])
    return _MARKER.sub("", marked), gaps


def _clauses_at(gaps: set[int], text: str) -> list[Span]:
    return [[start, end] for start, end in segment(text).clauses if start in gaps]
