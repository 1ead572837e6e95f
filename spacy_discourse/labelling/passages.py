"""Runs of whole sentences of clean prose, and the record of which are taken."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..corpora.base import Record
from ..text.segment import segment
from .cues import rare_kinds

MAX_LENGTH = 600
_SENTENCE = re.compile(r"(?:(?!(?<=[一-鿿])\.(?![.\d]))[^。！？!?\n])+(?:[。！？!?.]+[”’」）]*)?")
_FINISHED = re.compile(r"(?:[。！？!?.][”’」）]*|…”)$")
_HAN = re.compile("[\u4e00-\u9fff]")
_DEBRIS = re.compile(
    r"[\"|<>{}\\=_□�\ue000-\uf8ff■●★→]|https?:|www\.|[，、：；（][，。、；）]|《》|（或）|“”|如下[图所：]|[下上]图|以下命令|^[，、；）]"
    r"|^(?:——|[（(]?[一二三四五六七八九十\d]+[、）)]|\d+[.．](?!\d))|[們這個為說國來對會時與學發]"
)
_CLASSICAL = re.compile("[之曰矣焉乎哉兮乃皆亦]")
_PAIRS = {"“": "”", "‘": "’", "（": "）", "《": "》", "「": "」", "(": ")"}
_SHINGLE = 10


class Document:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.text: str = record["text"]
        self.genre: str = record["meta"]["genre"]
        self.split: str = record["meta"]["split"]
        self.corpus: str = record["meta"]["corpus"]
        self._curled = _curl_quotes(self.text)
        self.sentences = [match.span() for match in _SENTENCE.finditer(self._curled)]
        self.clean = [_is_clean(self._curled[start:end].strip()) for start, end in self.sentences]
        self.opening = self.clean.index(True) if any(self.clean) else None

    @cached_property
    def kinds(self) -> list[Counter[str]]:
        return [rare_kinds(self.text[start:end]) for start, end in self.sentences]

    def starts_paragraph(self, sentence: int) -> bool:
        return sentence == self.opening or self.text[self.sentences[sentence][0] - 1] == "\n"

    def passage(self, first: int, shortest: int, longest: int = MAX_LENGTH) -> "Passage | None":
        """The shortest readable run from sentence `first` whose length is within the bounds."""
        for last in range(first, len(self.sentences)):
            start, end = self.sentences[first][0], self.sentences[last][1]
            if not self.clean[last] or end - start > longest:
                break
            if end - start >= shortest and _is_prose(self._curled[start:end]):
                return Passage(self, first, last)
        return None


@dataclass(frozen=True)
class Passage:
    document: Document
    first: int
    last: int

    @cached_property
    def span(self) -> tuple[int, int]:
        start, end = self.document.sentences[self.first][0], self.document.sentences[self.last][1]
        return end - len(self.document.text[start:end].lstrip()), end

    @property
    def text(self) -> str:
        return self.document.text[slice(*self.span)]

    @cached_property
    def clauses(self) -> int:
        return len(segment(self.text).clauses)

    @cached_property
    def kinds(self) -> Counter[str]:
        return sum(self.document.kinds[self.first : self.last + 1], Counter())


class Ledger:
    """Refuses passages that overlap or repeat a taken one, and training ones that repeat held-out text."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._taken: dict[Document, set[int]] = defaultdict(set)
        self._seen: set[int] = set()
        self._held_out = {key for doc in documents if doc.split != "train" for key in _shingles(doc.text)}

    def take(self, passage: Passage) -> bool:
        taken, sentences = self._taken[passage.document], range(passage.first, passage.last + 1)
        if not taken.isdisjoint(sentences):
            return False
        shingles = set(_shingles(passage.text))
        repeated = shingles & self._seen
        if passage.document.split == "train":
            repeated |= shingles & self._held_out
        if len(repeated) >= 0.15 * len(shingles):
            return False
        taken.update(sentences)
        self._seen |= shingles
        return True


def _curl_quotes(text: str) -> str:
    """Straight quotation marks do not show where speech ends. One that follows a colon opens it."""
    return re.sub(r'"((?:[^"\n]*[^"\n：:])?)"', r"“\1”", text)


def _shingles(text: str) -> Iterator[int]:
    han = "".join(_HAN.findall(text))
    return (hash(han[i : i + _SHINGLE]) for i in range(len(han) - _SHINGLE + 1))


def _is_clean(sentence: str) -> bool:
    is_list = sentence.count("、") > 7 or sentence.count("；") > 5 or sentence.count("：") > 2
    return bool(_FINISHED.search(sentence)) and not is_list and not _DEBRIS.search(sentence)


def _is_prose(text: str) -> bool:
    return (
        all(
            text.count(left) == text.count(right) and text.find(left) <= text.find(right)
            for left, right in _PAIRS.items()
        )
        and len(_HAN.findall(text)) >= 0.68 * len(text)
        and len(_CLASSICAL.findall(text)) <= 1 + len(text) / 60
        and text.count("\n") <= len(text) / 25
    )
