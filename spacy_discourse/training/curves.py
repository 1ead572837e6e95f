"""How each layer's dev score grows with the project's own labels."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from spacy.cli.train import train

from ..models.float_encoder import FloatEncoder
from ..results.jsonl import read_records, write_records
from ..results.record import Record

_SHARES = (0.25, 0.5, 1.0)
_BATCH_CHARACTERS, _EPOCHS, _FEWEST_STEPS = 7000, 8, 300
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

`spacy project run curves` trains the small encoder and all heads on a share of the project's own
model-labelled passages, with no other corpus and no teacher. Scores are accuracies on the labelled spans of
{dev} dev passages, random and enriched, from one run each. They show the slope;
[Accuracy](accuracy.md) has the shipped models.

| Layer | {sizes} | Gain from the last doubling |
|---|---|---|---|---|
{rows}
"""


def write_curves(data: Path, encoder: FloatEncoder, config: Path, output: Path, gpu_id: int) -> None:
    passages, dev = (
        [r for f in sorted(data.glob(f"{split}/own*")) for r in read_records(f)] for split in ("train", "dev")
    )
    random.Random(0).shuffle(passages)
    parts = [passages[: round(share * len(passages))] for share in _SHARES]
    scores = [_dev_scores(encoder, part, dev, config, gpu_id) for part in parts]
    rows = []
    for title, key in _ROWS.items():
        marks = [100 * by_key[f"/{key}"] for by_key in scores]
        rows.append(
            f"| {title} | {' | '.join(f'{mark:.1f}' for mark in marks)} | {marks[-1] - marks[-2]:+.1f} |"
        )
    sizes = " | ".join(f"{sum(len(record['clauses']) for record in part):,} clauses" for part in parts)
    output.write_text(_PAGE.format(dev=len(dev), sizes=sizes, rows="\n".join(rows)), encoding="utf-8")


def _dev_scores(
    encoder: FloatEncoder, part: list[Record], dev: list[Record], config: Path, gpu_id: int
) -> dict[str, float]:
    steps = max(_FEWEST_STEPS, _EPOCHS * sum(len(record["text"]) for record in part) // _BATCH_CHARACTERS)
    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in ("train", "dev", "start_from")}
        encoder.save(paths["start_from"])
        for name, records in (("train", part), ("dev", dev)):
            write_records(paths[name], ({**record, "meta": {}} for record in records))
        overrides: dict[str, object] = {f"paths.{name}": str(path) for name, path in paths.items()}
        overrides |= {
            "paths.taught": None,
            "paths.checkpoint": None,
            "training.batcher.size": _BATCH_CHARACTERS,
        }
        overrides |= {"training.max_steps": steps, "training.eval_frequency": steps}
        train(config, Path(folder, "out"), use_gpu=gpu_id, overrides=overrides)
        return srsly.read_json(Path(folder, "out", "model-last", "meta.json"))["performance"]
