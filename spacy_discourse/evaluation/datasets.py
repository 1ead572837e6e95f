"""The converted datasets: what they are, and which training records their baselines learn from."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..results.record import Record
from ..training.reader import read_records


class Dataset(NamedTuple):
    title: str
    labels: str
    trained_as: str


DATASETS = {
    "own": Dataset("Own passages", "model-labelled", "own"),
    "own-enriched": Dataset("Own, enriched", "model-labelled", "own"),
    "ted-cdb": Dataset("TED-CDB", "people", "ted-cdb"),
    "gdtb": Dataset("GDTB, English", "people, converted with model help", "gdtb"),
    "gdtb-ood": Dataset("GDTB out of domain, English", "people, converted with model help", "gdtb"),
    "semeval": Dataset("SemEval-2016", "people", "own"),
    "cedcc": Dataset("CEDCC", "people", "cedcc"),
    "cfn": Dataset("Chinese FrameNet", "people", "cfn"),
    "mzprt": Dataset("mZPRT", "people", "own"),
    "cec": Dataset("CEC", "people", "cec"),
    "wikinews": Dataset("Wikinews trees", "people", "wikinews"),
    "grimm": Dataset("Grimm trees", "people", "grimm"),
}

# From a pattern of dataset names, such as `own*`, to their records.
Reader = Callable[[str], list[Record]]


def split_reader(data: Path, split: str) -> Reader:
    """An absent dataset has no records."""

    @cache
    def read(pattern: str) -> list[Record]:
        files = sorted((data / split).glob(f"{pattern}.jsonl"))
        return [record for file in files for record in read_records(file)]

    return read


def cec_topic_readers(data: Path, topic: str) -> tuple[Reader, Reader]:
    """The other topics' training articles, and the topic's articles from every split."""
    splits = [split_reader(data, split)("cec") for split in ("train", "dev", "test")]
    held_out = [record for records in splits for record in records if record["meta"].get("topic") == topic]
    if not held_out:
        known = sorted({record["meta"].get("topic", "") for records in splits for record in records})
        raise ValueError(f"{data} has no CEC article on {topic!r}. Its topics: {', '.join(known) or 'none'}.")
    others = [record for record in splits[0] if record["meta"].get("topic") != topic]
    return (lambda name: others if name == "cec" else []), (lambda name: held_out if name == "cec" else [])
