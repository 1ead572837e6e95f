"""Drawing passages from documents: at random, or where rare constructions are likely."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from ..corpora.base import Record
from ..corpora.turns import in_turns
from .cues import SUBTYPES, disorder, has_paired_words
from .passages import Document, Ledger, Passage

SHARES = {
    "news": 0.24,
    "encyclopaedia": 0.16,
    "government": 0.10,
    "court": 0.09,
    "tales": 0.065,
    "luxun": 0.065,
    "essay": 0.11,
    "talk": 0.09,
    "technology": 0.08,
}
NARRATIVE_SHARES = {"news": 0.53, "court": 0.03, "encyclopaedia": 0.29, "tales": 0.06, "luxun": 0.09}
ENRICHED_HITS = dict.fromkeys(SUBTYPES, 20) | {"object": 25, "disorder": 32, "news-disorder": 13}
_SHORTEST, _LONGEST_MINED = 150, 260


class Sampler:
    """Every method takes its passages out of one shared stock, so the order of calls matters."""

    def __init__(
        self, records: Iterable[Record], essays: frozenset[str] = frozenset(), seed: int = 0
    ) -> None:
        """`essays` holds the ids of documents that are only mined for rare subtypes and topics."""
        self._random = Random(seed)
        self._documents = [Document(record) for record in records]
        self._essays = essays
        self._ledger = Ledger(self._documents)

    def random(self, split: str, clauses: int, shares: Mapping[str, float] = SHARES) -> list[Passage]:
        chosen = []
        for stratum, share in shares.items():
            documents = [doc for doc in self._running_text(split) if _stratum(doc) == stratum]
            chosen += self._fill(self._random_passages(documents), share * clauses)
        return chosen

    def enriched(self, split: str, hits: Mapping[str, int] = ENRICHED_HITS) -> list[Passage]:
        """Greedily cover the wanted hits, weighing each kind by how scarce it is."""
        documents = (doc for doc in self._documents if doc.split == split and doc.genre != "abstract")
        stock = {passage: self._hits(passage) for passage in self._windows(documents)}
        supply = Counter(kind for kinds in stock.values() for kind in kinds)
        wanted, genres, chosen = Counter(hits), Counter[str](), list[Passage]()

        def gain(passage: Passage) -> float:
            value = sum(
                n * (wanted[kind] / supply[kind]) ** 0.25 for kind, n in (stock[passage] & wanted).items()
            )
            crowded = genres[passage.document.genre] > 0.22 * max(len(chosen), 20)
            return float(value * (0.4 if crowded else 1) / (passage.clauses + 2))

        while stock := {passage: kinds for passage, kinds in stock.items() if kinds & wanted}:
            for passage in sorted(stock, key=gain, reverse=True):
                kinds = stock.pop(passage)
                if self._ledger.take(passage):
                    chosen.append(passage)
                    wanted -= kinds
                    genres[passage.document.genre] += 1
                    break
        return chosen

    def narrative(self, clauses: int, shares: Mapping[str, float] = NARRATIVE_SHARES) -> list[Passage]:
        """Training passages that are probably told out of order."""
        chosen = []
        for stratum, share in shares.items():
            windows = self._windows(doc for doc in self._running_text("train") if _stratum(doc) == stratum)
            likely = [passage for passage in windows if _disorder(passage) >= 1]
            likely.sort(key=lambda p: -2 * min(_disorder(p), 3) - min(len(p.kinds), 2) - p.kinds["object"])
            chosen += self._fill(likely, share * clauses)
        return chosen

    def snippets(self, kind: str, count: int, fewest: int, most: int) -> list[Passage]:
        """Training sentences of `fewest` to `most` clauses that hit `kind`, the genres taking turns."""
        found = [
            passage
            for doc in self._documents
            if doc.split == "train"
            for index, kinds in enumerate(doc.kinds)
            if kind in kinds and (passage := _snippet(doc, index, fewest, most))
        ]
        self._random.shuffle(found)
        if kind in SUBTYPES:
            found.sort(key=lambda passage: has_paired_words(passage.text) and self._random.random() < 0.75)
        return list(islice(filter(self._ledger.take, _by_genre(found)), count))

    def suspected(self, suspects: Callable[[str], bool], count: int) -> list[Passage]:
        """Training sentences of two to six clauses whose text `suspects` picks, the genres taking turns."""
        found = [
            passage
            for doc in self._documents
            if doc.split == "train"
            for index in range(len(doc.sentences))
            if (passage := _snippet(doc, index, 2, 6))
        ]
        self._random.shuffle(found)
        return list(islice((p for p in _by_genre(found) if suspects(p.text) and self._ledger.take(p)), count))

    def _hits(self, passage: Passage) -> Counter[str]:
        doc = passage.document
        # News is counted apart: it is short of rare subtypes, so other genres would crowd it out.
        kind, enough = ("news-disorder", 1) if doc.genre == "news" else ("disorder", 2)
        likely = doc.record["meta"]["document"] not in self._essays and _disorder(passage) >= enough
        return passage.kinds + Counter({"disorder", kind} if likely else ())

    def _running_text(self, split: str) -> list[Document]:
        return [
            doc
            for doc in self._documents
            if doc.split == split
            and _stratum(doc) in SHARES
            and doc.record["meta"]["document"] not in self._essays
        ]

    def _random_passages(self, documents: list[Document]) -> Iterator[Passage]:
        """The documents take turns. Openings of news and cases come first, then paragraph starts."""
        starts = [(doc, index) for doc in documents for index, clean in enumerate(doc.clean) if clean]
        self._random.shuffle(starts)
        starts.sort(
            key=lambda s: (
                s[0].genre in ("news", "court") and s[1] != s[0].opening,
                not s[0].starts_paragraph(s[1]),
            )
        )
        order = self._random.sample(documents, len(documents))
        rank = {doc: position for position, doc in enumerate(order)}
        for doc, index in in_turns(sorted(starts, key=lambda s: rank[s[0]]), lambda s: s[0]):
            if passage := doc.passage(index, self._random.randint(_SHORTEST, 290)) or doc.passage(
                index, _SHORTEST
            ):
                yield passage

    def _windows(self, documents: Iterable[Document]) -> list[Passage]:
        found = [
            doc.passage(i, _SHORTEST, _LONGEST_MINED) for doc in documents for i in range(len(doc.sentences))
        ]
        self._random.shuffle(found)
        return [passage for passage in found if passage]

    def _fill(self, candidates: Iterable[Passage], clauses: float) -> list[Passage]:
        chosen = []
        for passage in candidates:
            if clauses < passage.clauses / 2:
                break
            if self._ledger.take(passage):
                chosen.append(passage)
                clauses -= passage.clauses
        return chosen


def _by_genre(passages: list[Passage]) -> Iterable[Passage]:
    return in_turns(passages, lambda passage: passage.document.genre)


def _stratum(document: Document) -> str:
    if document.genre == "fiction":
        return "luxun" if document.corpus == "luxun" else "tales"
    return document.genre


def _disorder(passage: Passage) -> int:
    doc = passage.document
    if _stratum(doc) not in NARRATIVE_SHARES:
        return 0
    return disorder(passage.text, news_lead=doc.genre == "news" and passage.first == doc.opening)


def _snippet(doc: Document, index: int, fewest: int, most: int) -> Passage | None:
    """The sentence alone or, if it is too short, with the one before it."""
    for first in range(index, max(index - 2, -1), -1):
        length = doc.sentences[index][1] - doc.sentences[first][0]
        passage = doc.passage(first, length, min(length, 180))
        if passage and fewest <= passage.clauses <= most and "\n" not in passage.text:
            return passage
    return None
