"""Every corpus as JSONL records by split, with nothing held out left in what is trained on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..corpora import own
from ..corpora.labelled import LABELLED
from ..corpora.raw import RAW
from ..results.jsonl import read_records, write_records
from ..results.record import LAYERS, RELATION_LAYERS, Record, check_record
from ..text.segment import segment
from .leaks import HeldOut

# In characters. Short texts mix better in a batch than whole talks do.
_CHUNK = {"zh": 420, "en": 1100}


def convert(corpora: Path, labels: Path, output: Path, names: Collection[str]) -> None:
    """`names` are the corpora to read, beside the project's own labels."""
    if unknown := set(names) - {*LABELLED, *RAW, own.CORPUS}:
        raise ValueError(f"There is no reader for {', '.join(sorted(unknown))}.")
    labelled = [record for name, read in LABELLED.items() if name in names for record in read(corpora)]
    raw = [record for name, read in RAW.items() if name in names for record in read(corpora)]
    write_splits(labelled, raw, list(own.with_text(labels, labelled + raw)), output)


def write_splits(labelled: list[Record], raw: list[Record], ours: list[Record], output: Path) -> None:
    """`output/{train,dev,test}/DATASET.jsonl`, and `output/raw.jsonl` to distil from."""
    for record in labelled:
        record["meta"]["dataset"] = record["meta"]["corpus"]
    for record in ours:
        variety = record["meta"]["set"].partition("-")[2]
        record["meta"]["dataset"] = f"{own.CORPUS}-{variety}" if variety else own.CORPUS
        if record["meta"]["split"] == "train" and record["meta"]["corpus"] == "ted-cdb":
            record.pop("implicit_relations", None)  # people have labelled these, and know better
    unseen = [record for record in raw if record["meta"]["corpus"] == "ntrex"]
    held_out = HeldOut(record for record in labelled + ours + unseen if record["meta"]["split"] != "train")
    files = defaultdict(list)
    for record in labelled + ours:
        check_record(record)
        split, dataset = record["meta"]["split"], record["meta"]["dataset"]
        if split != "train":
            files[f"{split}/{dataset}"].append(record)
        else:
            divisible = record["partial"] and all(
                layer in RELATION_LAYERS for layer in LAYERS if layer in record
            )
            files[f"train/{dataset}"] += held_out.without(chunks(record) if divisible else [record])
    for record in labelled + raw + [record for record in ours if record["meta"].get("written")]:
        if record["meta"]["split"] == "train":
            bare = {key: value for key, value in record.items() if key not in LAYERS}
            files["raw"] += held_out.without(
                chunks({**bare, "partial": [], "meta": {**record["meta"], "dataset": "taught"}})
            )
    files["raw"] = list({record["text"]: record for record in files["raw"]}.values())
    for name, records in files.items():
        write_records(output / f"{name}.jsonl", records)


def without_cec_topic(data: Path, topic: str, output: Path) -> None:
    """CEC's other topics, and a few written passages for the heads that CEC cannot teach."""
    for split in ("train", "dev"):
        articles = read_records(data / split / "cec.jsonl")
        write_records(output / split / "cec.jsonl", [r for r in articles if r["meta"]["topic"] != topic])
    written = read_records(data / "train/own-written.jsonl")
    write_records(output / "train/own-written.jsonl", [r for r in written if r["meta"]["genre"] == "chat"])


def chunks(record: Record) -> Iterator[Record]:
    """Runs of sentences. One with relations starts a sentence early, to hold the relation across the cut."""
    text, layers = record["text"], [layer for layer in RELATION_LAYERS if layer in record]
    clauses, sentences = segment(text, record["lang"])
    starts = [0, *(clauses[sentence.start][0] for sentence in sentences[1:]), len(text)]
    first = 0
    for last in range(1, len(starts) if clauses else 0):
        size = _CHUNK[record["lang"]]
        if last == len(starts) - 1 or (
            starts[last] - starts[first] >= size * 0.8 and len(text) - starts[last] > size / 3
        ):
            start, end = starts[max(0, first - 1) if layers else first], starts[last]
            kept = {layer: list(_within(record[layer], text, start, starts[first], end)) for layer in layers}
            yield {**record, "text": text[start:end], **kept}
            first = last


def _within(relations: Iterable[Record], text: str, start: int, owned: int, end: int) -> Iterator[Record]:
    def moved(span: list[int]) -> list[int]:
        return [max(span[0], start) - start, min(span[1], end) - start]

    for relation in relations:
        if owned <= relation["arg2"][0] < end and text[start : relation["arg1"][1]].strip():
            words = [moved(word) for word in relation.get("connectives", ()) if start <= word[0] < end]
            yield {
                **relation,
                "arg1": moved(relation["arg1"]),
                "arg2": moved(relation["arg2"]),
                "connectives": words,
            }
