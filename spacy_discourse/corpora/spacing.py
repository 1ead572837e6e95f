"""Corpus text as a user would have it, and the corpus's offsets carried over to it."""

import re
from bisect import bisect_left
from collections.abc import Iterable

Span = list[int]

# In files with a sentence per line: a blank line, or the end of a heading.
BLANK_LINE_OR_HEADING = r"\s*?\n\s*?\n|(?<=\w)[^\S\n]*\n"
_GAP = re.compile(r"[\s\ufeff\u200b]+")
_LATIN = r"0-9A-Za-z\u00c0-\u052f"
_BETWEEN_LATIN_WORDS = re.compile(rf"(?:(?<=[{_LATIN}])|(?<=[{_LATIN}][,.:;!?]))\s+[{_LATIN}]")
# In tokenised English: after an opening mark, around a hyphen, before a closing mark or a clitic.
_INSIDE_ENGLISH_WORD = re.compile(
    r"(?<=[(\[“‘$])|(?<=\w -) \w|(?<=\w) - \w| [.,;:!?%)\]”’]| (?:n['’]t|'(?:s|d|m|re|ve|ll))\b"
)
_PUNCTUATION = " \n，；。！？：、,;.!?:…"
_CLOSING_QUOTES = '”’」』"'


class Respaced:
    """`raw` without indentation or the spaces that a tokenizer added.

    White space at whose start the pattern `paragraph` matches becomes one line break.
    """

    def __init__(self, raw: str, paragraph: str = "(?!)", lang: str = "zh") -> None:
        is_break = re.compile(paragraph).match
        chars = list(raw)
        for gap in _GAP.finditer(raw):
            start, end = gap.span()
            chars[start:end] = [""] * (end - start)
            if start == 0 or end == len(raw):
                continue
            if is_break(raw, start):
                chars[start] = "\n"
            elif _keeps_space(raw, start, lang):
                chars[start] = " "
        self.text = "".join(chars)
        self._sources = [position for position, char in enumerate(chars) if char]

    def span(self, start: int, end: int) -> Span:
        """Where `raw[start:end]` is in `text`, without white space at its edges. It may be empty."""
        return _strip(self.text, bisect_left(self._sources, start), bisect_left(self._sources, end), " \n")


def argument(text: str, start: int, end: int) -> Span:
    """A span without its closing punctuation, like a clause. It may be empty."""
    start, end = _strip(text, start, end, _PUNCTUATION)
    unquoted = text[start:end].rstrip(_CLOSING_QUOTES)
    if unquoted.endswith(tuple(_PUNCTUATION)):
        return argument(text, start, start + len(unquoted))
    return [start, end]


def locate(text: str, pieces: Iterable[str]) -> list[Span]:
    """The spans of pieces that follow each other in a text."""
    spans, position = [], 0
    for piece in pieces:
        start = text.find(piece, position)
        if start < 0:
            raise ValueError(f"{piece!r} is not in the text after offset {position}: {text[:40]!r}")
        position = start + len(piece)
        spans.append([start, position])
    return spans


def _keeps_space(raw: str, position: int, lang: str) -> bool:
    if lang == "zh":
        return bool(_BETWEEN_LATIN_WORDS.match(raw, position))
    return not _INSIDE_ENGLISH_WORD.match(raw, position)


def _strip(text: str, start: int, end: int, chars: str) -> Span:
    kept = text[start:end].rstrip(chars)
    end = start + len(kept)
    return [end - len(kept.lstrip(chars)), end]
