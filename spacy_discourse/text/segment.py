"""Punctuation clauses and sentences."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .normalize import Offsets, normalize

_BRACKETS = "|".join(
    rf"{left}(?:[^{left}{right}\n]|{left}[^{left}{right}\n]{{0,100}}+{right}){{0,200}}+{right}"
    for left, right in [(r"\(", r"\)"), ("《", "》"), ("【", "】"), (r"\[", r"\]"), ("〔", "〕")]
)
_URL = r"(?:https?://|www\.)(?:[A-Za-z0-9/_%&=#~+@-]|[.,;:?!](?=[A-Za-z0-9/_%&=#~+@-]))++"
_NUMBER = r"(?<![\d.])\d{1,3}(?:,\d{3})++(?!\d)|(?<=\d):(?=\d)"
_TITLES = r"Mrs?|Ms|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Rev|Hon|Lt|Col|Capt|Maj|Sgt|Fig|vs?|cf|e\.g|i\.e"
_BEFORE_A_NUMBER = "Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|No|[Vv]ol|pp?|approx"
_MAY_END = r"Jr|Sr|Inc|Ltd|Co|Corp|al|[ap]\.m|[A-Z]"
_OPENS_SENTENCE = r"(?:The|Then|This|That|There|It|He|She|We|They|You|But|However|In|When|I(?!\.))\b"
_ABBREVIATION = (
    rf"(?<![A-Za-z])(?:(?:{_TITLES})\.|(?:{_BEFORE_A_NUMBER})\.(?= ?\d)"
    rf"|(?:{_MAY_END})\.(?! {_OPENS_SENTENCE}))"
    r"|(?<![^\n])\d{1,2}\."
)
# Closing quotation marks and brackets, then the numbers of footnotes.
_CLOSING = r"[”’\"')]*+(?:\[\d{1,3}\])*+"
_STOP = rf"[。!?]++{_CLOSING}|\.++{_CLOSING}(?= [“‘\"'(]?[A-Z0-9$€£]|\n|$)|(?<=。\))(?=\w)|…++[”’]|\n"
_SAYING = "说道问答称喊叫想曰云写骂讲言"
_REPORTING = "表示|指出|认为|强调|介绍|解释|回忆|透露|补充|提醒|感叹|宣布|告诉.|告诉..|告诉..."
_AFTER_SPEAKER = "|".join([f"(?<=[{_SAYING}])(?<!小说)", *(f"(?<={verb})" for verb in _REPORTING.split("|"))])
_SPEECH = rf":(?=[“‘\n])|(?=:)(?:{_AFTER_SPEAKER}):|(?=“[^“”\n]{{0,300}}?[,。!?])(?:{_AFTER_SPEAKER})“"
_PAUSES = {"zh": rf"[,;]|{_SPEECH}", "en": "[;:]"}
_MARKS = {
    lang: re.compile(rf"{_BRACKETS}|{_URL}|{_NUMBER}|{_ABBREVIATION}|(?P<stop>{_STOP})|(?P<pause>{pause})")
    for lang, pause in _PAUSES.items()
}
_WORD = re.compile(r"[^\W_]")
_QUOTES = {"“": "”", "‘": "’"}


class Segments(NamedTuple):
    """`sentences` holds ranges of clause indices."""

    clauses: list[Offsets]
    sentences: list[range]


def segment(text: str, lang: str = "zh") -> Segments:
    """The clauses of a text as its user typed it."""
    normalized = normalize(text, lang)
    clauses, sentences = segment_normalized(normalized.text, lang)
    return Segments([(start, end) for start, end in map(normalized.to_source, clauses)], sentences)


def segment_normalized(text: str, lang: str, clauses: Sequence[Offsets] | None = None) -> Segments:
    """Find the clauses of a normalised text, unless they are given, and group them into sentences."""
    marks = [mark for mark in _MARKS[lang].finditer(text) if mark.lastgroup]
    if clauses is None:
        starts = [0, *(mark.end() for mark in marks)]
        ends = [*(mark.start() for mark in marks), len(text)]
        clauses = [_trim(text, *span) for span in zip(starts, ends, strict=True) if _WORD.search(text, *span)]
    stops = [mark.end() for mark in marks if mark.lastgroup == "stop"]
    sentences = []
    for _, members in groupby(range(len(clauses)), key=lambda i: bisect_right(stops, clauses[i][0])):
        indices = list(members)
        sentences.append(range(indices[0], indices[-1] + 1))
    return Segments(list(clauses), sentences)


def _trim(text: str, start: int, end: int) -> Offsets:
    """Leave out spaces, trailing marks and the quotation marks that do not pair up inside the clause."""
    clause = text[start:end].lstrip(" ”’、")
    start = end - len(clause)
    clause = clause.rstrip(" …:")
    for left, right in _QUOTES.items():
        surplus = clause.count(left) - clause.count(right)
        if surplus > 0 and clause.startswith(left):
            clause, start = clause[1:], start + 1
        elif surplus < 0 and clause.endswith(right):
            clause = clause[:-1]
    if clause.count('"') % 2:
        start, clause = start + clause.startswith('"'), clause.removeprefix('"').removesuffix('"')
    start += len(clause) - len(clause.lstrip())
    return start, start + len(clause.strip())
