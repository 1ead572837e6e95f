"""One spelling for every way of typing a text, with the way back to the user's offsets."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np

Offsets = tuple[int, int]

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_INVISIBLE = "\0"
_SPELLINGS = {"「": "“", "」": "”", "『": "‘", "』": "’", "｡": "。", "﹒": ".", "\r": "\n", "\f": "\n"}
_SPELLINGS |= dict.fromkeys("\v\x85\u2028\u2029", "\n")

# A wrapped line fills most of a page, and a page is neither a word nor a screenful wide (in columns).
_FULL_LINE = 0.8
_PAGE_WIDTHS = range(24, 200)
_BLOCK = re.compile(r"(?:[ \0]*+[^\n]++\n?)++")
_ITEM = re.compile(
    r"-(?!\d)|[*•·●#>]|\d{1,2}[、)]|\d{1,2}\.(?!\d)|[一二三四五六七八九十]+、|\((?:\d{1,2}|[一二三四五六七八九十]+)\)"
)
_FINISHED = re.compile(r"[。!?…][”’\")]*$")
_PUNCTUATED = re.compile(r"[,、。.;!?]")
_GAP = re.compile(r"[ \n\0]+")
_ASCII_STOP = re.compile(
    rf"(?<=[{HAN}”’)》%])\.(?![.\d]|[a-z]{{2}})|(?<=[{HAN}])\.(?=\d)"
    # After a Latin word or a number, but not after an initial or the number of a list item.
    rf"|(?:(?<=[A-Za-z]{{2}})|(?<=\d{{3}})|(?<=[{HAN}]\d)|(?<=[{HAN}]\d\d))\.(?<!Dr\.)(?<!Mr\.)(?<!vs\.)(?=[{HAN}“”\n])"
)
# In Taiwan 著 also spells the aspect marker 着.
_ASPECT = re.compile("(?<![显名巨原专编土卓昭论译合所遗新])著(?![名作称述书者有录])")


@dataclass(frozen=True)
class Normalized:
    """`text[i]` stands for the user's character at `sources[i]`."""

    text: str
    sources: np.ndarray
    source_length: int

    @cached_property
    def _sources(self) -> list[int]:
        return self.sources.tolist()

    @cached_property
    def _positions(self) -> list[int]:
        return np.searchsorted(self.sources, np.arange(self.source_length + 1)).tolist()

    def to_source(self, span: Offsets) -> list[int]:
        return [self._sources[span[0]], self._sources[span[1] - 1] + 1]

    def from_source(self, span: Offsets | list[int]) -> Offsets:
        """The span is empty if it held only what normalisation drops."""
        return self._positions[span[0]], self._positions[span[1]]


def normalize(text: str, lang: str = "zh") -> Normalized:
    """Fold width and script, unwrap lines and drop the spaces that Chinese does not need."""
    folded = text.replace("\r\n", _INVISIBLE + "\n").translate(_FOLDS)
    chars = np.frombuffer(folded.encode("utf-32-le"), dtype="<u4").copy()
    keep = np.ones(len(chars), dtype=bool)
    wraps = set(_find_wraps(folded))
    for gap in _GAP.finditer(folded):
        start, end = gap.span()
        keep[start:end] = False
        if start == 0 or end == len(folded) or not gap[0].strip(_INVISIBLE):
            continue
        if "\n" in gap[0] and folded.index("\n", start) not in wraps:
            chars[start], keep[start] = ord("\n"), True
        elif lang != "zh" or _needs_space(text[start - 1], text[end], folded[start - 1], folded[end]):
            chars[start], keep[start] = ord(" "), True
    result = chars[keep].tobytes().decode("utf-32-le")
    if lang == "zh":
        result = _ASPECT.sub("着", _ASCII_STOP.sub("。", _curl_quotes(result)))
    return Normalized(result, np.flatnonzero(keep), len(text))


def _needs_space(typed_left: str, typed_right: str, left: str, right: str) -> bool:
    """Latin words and numbers stay apart; next to Chinese or its punctuation a space means nothing."""
    if not (typed_left.isalnum() or typed_left.isascii()) or not typed_right.isalnum():
        return False
    return left < "\u2e80" and right < "\u2e80" and left not in ',;!?("'


def _curl_quotes(text: str) -> str:
    """Straight quotation marks take turns, unless their neighbours show which way they face."""
    is_open = False

    def curl(mark: re.Match[str]) -> str:
        nonlocal is_open
        before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
        is_open = after not in "\n,。.;!?)" and (before in "\n:(" or not is_open)
        return "“" if is_open else "”"

    return re.sub('"', curl, text)


def _find_wraps(text: str) -> Iterator[int]:
    """The offsets of line breaks that only continue a paragraph."""
    for block in _BLOCK.finditer(text):
        lines = block[0].split("\n")
        # Chat, subtitles and lists go without punctuation, and prose does not.
        if len(lines) < 2 or not _PUNCTUATED.search(block[0]):
            continue
        width, length = max(map(_width, lines)), max(map(len, lines))
        position, was_wrapped = block.start() - 1, False
        for line, following in pairwise(lines):
            position += len(line) + 1
            line, following = line.rstrip(" \0"), following.strip(" \0")
            # Some programs wrap by columns and others by characters, which differs where Latin is mixed in.
            fill = max(_width(line) / width, len(line) / length) if width in _PAGE_WIDTHS else 0
            if fill and (line[-1:] + following[:1]).isascii():
                # Between Latin words, a line ends early when the next word does not fit.
                fill = min(0.99, fill + len(following.split(" ")[0]) / length)
            if was_wrapped := _is_wrapped(line, following, fill, was_wrapped):
                yield position


def _is_wrapped(line: str, following: str, fill: float, was_wrapped: bool) -> bool:
    if not line or not following or _ITEM.match(following):
        return False
    if line[-1] in ",、“(《" or following[0] in ",、。;!?”)》":
        return True
    return was_wrapped and fill == 1 if _FINISHED.search(line[-6:]) else fill >= _FULL_LINE


def _width(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class _Folds(dict[int, str]):
    """A `str.translate` table, filled as characters are met. Each maps to exactly one, so offsets hold."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char in _SPELLINGS or char == "\n":
            folded = _SPELLINGS.get(char, char)
        elif char.isspace():
            folded = " "
        elif unicodedata.category(char) in ("Cc", "Cf", "Cs"):
            folded = _INVISIBLE
        else:
            folded = unicodedata.normalize("NFKC", char)
            if folded >= "\u3400":
                folded = _simplifier().convert(folded)
        self[code] = folded if len(folded) == 1 else char
        return self[code]


_FOLDS = _Folds()
