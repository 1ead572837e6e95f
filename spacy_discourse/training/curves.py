"""How each layer's dev score grows with the project's own labels."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
from thinc.api import Adam, fix_random_seed

from ..models.encoder import OnnxEncoder
from ..models.float_encoder import FloatEncoder
from ..models.graph import build_graph
from ..models.pieces import PieceTokenizer
from ..models.vectors import Vectors
from ..results.jsonl import read_records
from ..results.record import Record
from .lessons import ALL_TASKS, Prepared, examine, placed, prepare

_SHARES = (0.25, 0.5, 1.0)
_BATCH, _UPDATES, _RATE = 24, 1800, 0.003
_ROWS = {
    "Clause tree: fragment or argument": "structure/join/join",
    "Clause tree: where a node splits": "structure/split/choice",
    "Relation words": "structure/connective/marks",
    "PDTB class": "implicit_relation/relation/label",
    "Compound category": "compound_relation/relation/label",
    "Compound subtype": "compound_relation/relation/subtype",
    "Frame relation": "frame_discourse/relation/label",
    "Frame targets (F1 by character)": "frame_discourse/target/tag",
    "Frame name": "frame_discourse/frame/name",
    "Core target": "frame_discourse/frame/core",
    "Triggers (F1 by character)": "event_timeline/trigger/tag",
    "Event type": "event_timeline/event/type",
    "Event status": "event_timeline/event/status",
    "An event's time": "event_timeline/time/choice",
    "Order of a pair": "event_timeline/pair/order",
    "Coreference (F1)": "event_timeline/pair/same",
    "Gap and its source": "missing_topic/gap/source",
    "Where the topic ends": "missing_topic/end/choice",
}
_PAGE = """# Learning curves

`spacy project run curves` trains all heads on a share of the project's own model-labelled passages, for
{updates:,} updates whatever the share, over the pretrained small encoder, which stays fixed. Scores are
accuracies on the labelled spans of {dev} dev passages, random and enriched, from one run each.
About three quarters of the clauses lack frames, times and order.
[Accuracy](accuracy.md) has the shipped model.

| Layer | {sizes} | Gain from the last doubling |
|---|---|---|---|---|
{rows}
"""

Encode = Callable[[Sequence[np.ndarray]], Vectors]


def write_curves(data: Path, encoder: FloatEncoder, output: Path) -> None:
    passages, held_out = _own_labels(data / "train"), _own_labels(data / "dev")
    random.Random(0).shuffle(passages)
    texts, dev = (prepare(records, PieceTokenizer(encoder.tokenizer)) for records in (passages, held_out))
    encode = _remembering(OnnxEncoder(build_graph(encoder), encoder.shape))
    amounts = [round(share * len(passages)) for share in _SHARES]
    scores = [_dev_scores(texts[:n], dev, encode, encoder.shape.width) for n in amounts]
    rows = []
    for title, key in _ROWS.items():
        marks = [100 * by_key[key] for by_key in scores]
        rows.append(f"| {title} | {' | '.join(f'{m:.1f}' for m in marks)} | {marks[-1] - marks[-2]:+.1f} |")
    sizes = " | ".join(f"{sum(len(r['clauses']) for r in passages[:n]):,} clauses" for n in amounts)
    page = _PAGE.format(updates=_UPDATES, dev=len(dev), sizes=sizes, rows="\n".join(rows))
    output.write_text(page, encoding="utf-8")


def _own_labels(folder: Path) -> list[Record]:
    """Without their datasets' names, so that all are scored together."""
    return [record | {"meta": {}} for file in sorted(folder.glob("own*")) for record in read_records(file)]


def _remembering(encoder: OnnxEncoder) -> Encode:
    @cache
    def vectors(ids: bytes) -> np.ndarray:
        return encoder(np.frombuffer(ids, dtype=np.int64))

    return lambda texts: Vectors(np.concatenate([vectors(ids.tobytes()) for ids in texts]))


def _dev_scores(texts: list[Prepared], dev: list[Prepared], encode: Encode, width: int) -> dict[str, float]:
    fix_random_seed(0)
    tasks, optimizer = (
        {name: task() for name, task in ALL_TASKS.items()},
        Adam(_RATE, grad_clip=0.0, use_averages=False),
    )
    for name, task in tasks.items():
        task.fit_labels((text.lessons[name] for text in texts), width)
    drawn = list(
        islice(chain.from_iterable(random.sample(texts, len(texts)) for _ in count()), _UPDATES * _BATCH)
    )
    for start in range(0, len(drawn), _BATCH):
        batch = drawn[start : start + _BATCH]
        vectors = encode([text.ids for text in batch])
        optimizer.learn_rate = _RATE * (1 - start / len(drawn))
        for name, task in tasks.items():
            task.learn(vectors, placed(batch, name), 0.1)
            task.finish_update(optimizer)
    return {f"{exam.task}/{exam.head}/{exam.output}": exam.mark() for exam in examine(tasks, dev, encode)}
