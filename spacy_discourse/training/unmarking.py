"""More implicit relations: copies of texts without the conjunctions that marked their explicit ones."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, compress
from typing import Any

from ..pipeline.loading import build_pipeline
from ..results.record import Record
from ..text.connectives import table
from ..text.segment import segment

# Some relations are gone with their word. A judge that finds the label less likely than this drops it.
_STILL_HOLDS = 0.2
_LAYERS = ("implicit_relations", "explicit_relations")

# Each label's probability, for pairs of spans in a text.
Judge = Callable[[str, list[list[list[int]]]], list[dict[str, float]]]


def model_judge(weights: str) -> Judge:
    nlp = build_pipeline("zh", weights)
    component: Any = nlp.get_pipe("implicit_relation")
    return lambda text, pairs: [e["scores"] for e in component.classify_offsets(nlp.make_doc(text), pairs)]


def unmarked(records: Iterable[Record], judge: Judge) -> Iterator[Record]:
    """A copy of each Chinese record that loses a conjunction. It keeps only the PDTB layers."""
    for record in records:
        explicit = record.get("explicit_relations", ()) if record["lang"] == "zh" else ()
        starts = {start for start, _ in segment(record["text"]).clauses}
        cuts = [_cut(record["text"], starts, relation) for relation in explicit]
        gone = {char for cut in cuts for char in cut}
        if not gone:
            continue
        stays = [char not in gone for char in range(len(record["text"]))]
        text, place = "".join(compress(record["text"], stays)), list(accumulate(stays, initial=0))
        bare = list(_moved((r | {"inserted": _word(record, r)} for r in compress(explicit, cuts)), place))
        scores = judge(text, [[relation["arg1"], relation["arg2"]] for relation in bare])
        held = [r for r, s in zip(bare, scores, strict=True) if s.get(r["label"], 0) >= _STILL_HOLDS]
        marked = (r for r in explicit if gone.isdisjoint(start for start, _ in r["connectives"]))
        implicit = [*_moved(record.get("implicit_relations", ()), place), *held]
        yield {
            **{key: record.get(key) for key in ("version", "lang", "date", "meta")},
            "text": text,
            "partial": list(_LAYERS),
            "implicit_relations": sorted(implicit, key=lambda relation: relation["arg2"]),
            "explicit_relations": list(_moved(marked, place)),
        }


def _word(record: Record, relation: Record) -> str:
    return record["text"][slice(*relation["connectives"][0])]


def _cut(text: str, clause_starts: set[int], relation: Record) -> range:
    """The lone conjunction that opens the second argument's clause, with a particle and a comma after it."""
    if len(relation["connectives"]) == 1:
        start, end = relation["connectives"][0]
        word = table("zh").get(text[start:end])
        opens = start in clause_starts and relation["arg1"][1] <= start <= relation["arg2"][0]
        if word and word.position == "initial" and opens:
            return range(start, end + next(len(t) for t in ("呢，", "，", "") if text.startswith(t, end)))
    return range(0)


def _moved(relations: Iterable[Record], place: list[int]) -> Iterator[Record]:
    """At their offsets in the cut text. What is left empty goes."""
    for relation in relations:
        spans = (relation["arg1"], relation["arg2"], *relation.get("connectives", ()))
        first, second, *words = ([place[start], place[end]] for start, end in spans)
        if first[0] < first[1] and second[0] < second[1]:
            yield relation | {"arg1": first, "arg2": second, "connectives": [w for w in words if w[0] < w[1]]}
