"""Choose the passages to label: random sets, and sets mined for rare constructions.

Run as `python -m spacy_discourse.labelling.sample CORPORA OUTPUT.jsonl`.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ..corpora.base import Record
from ..corpora.raw import RAW, luxun_narratives
from .doubt import ObjectTopics
from .sampler import Sampler

# The news and court cases are used up by then.
EXTRA_SHARES = {
    "encyclopaedia": 0.27,
    "government": 0.14,
    "tales": 0.09,
    "luxun": 0.12,
    "essay": 0.17,
    "talk": 0.05,
    "technology": 0.16,
}
# Only the government reports and the technology articles have enough clean prose left to fill these.
LAST_SHARES = {
    "encyclopaedia": 0.27,
    "government": 0.17,
    "tales": 0.08,
    "luxun": 0.1,
    "essay": 0.2,
    "technology": 0.18,
}
TREE_HITS = {
    "otherwise": 130,
    "alternative": 130,
    "inference": 130,
    "condition": 70,
    "concession": 70,
    "hypothesis": 50,
    "progression": 50,
}
_RAW_SOURCES = ("government-reports", "wikipedia", "cmrc2018", "court-cases", "luxun", "lctt", "csl")


def choose(sampler: Sampler, weights: str = "sm") -> Iterator[Record]:
    """All sets. The random ones are drawn first, so that mining cannot bias them."""
    sets = [
        (split, "all", sampler.random(split, n))
        for split, n in [("dev", 1600), ("test", 1600), ("train", 6000)]
    ]
    sets += [(f"{split}-enriched", "all", sampler.enriched(split)) for split in ("dev", "test")]
    sets.append(("train-mined", "all", sampler.narrative(3200)))
    sets += [
        ("train-mined", "tree", sampler.snippets(kind, count, 3, 8)) for kind, count in TREE_HITS.items()
    ]
    topics = sampler.snippets("object", 750, 2, 8)
    sets.append(("train-mined", "topics", topics + sampler.snippets("weak-object", 750 - len(topics), 2, 6)))
    # Later rounds come last, so that earlier ones keep their ids.
    sets.append(("train-mined", "all", sampler.narrative(3500)))
    sets.append(("train", "all", sampler.random("train", 15000)))
    sets.append(("train-mined", "topics", sampler.snippets("weak-object", 600, 2, 6)))
    sets += [(split, "all", sampler.random(split, n)) for split, n in [("dev", 8000), ("test", 7500)]]
    sets.append(("train", "all", sampler.random("train", 20000)))
    sets.append(("train-extra", "basic", sampler.random("train", 48000, EXTRA_SHARES)))
    sets.append(("train-mined", "topics", sampler.suspected(ObjectTopics(weights), 3000)))
    sets.append(("train-relations", "tree+topics", sampler.random("train", 100_000, LAST_SHARES)))
    rows = ((name, layers, passage) for name, layers, passages in sets for passage in passages)
    for number, (name, layers, passage) in enumerate(rows, 1):
        record = passage.document.record
        yield {
            "id": f"p{number:04}",
            "set": name,
            "layers": layers,
            "lang": record["lang"],
            "date": record["date"],
            "text": passage.text,
            "meta": record["meta"] | {"span": list(passage.span)},
        }


def load(root: Path, seed: int = 0) -> Sampler:
    """A sampler over the raw text and the labelled corpora in `root`."""
    from ..corpora import cec, cedcc, gcdt, ted_cdb, temporal_trees

    readers = [
        *(RAW[name] for name in _RAW_SOURCES),
        cec.read,
        temporal_trees.read,
        ted_cdb.read,
        cedcc.read,
        gcdt.read,
    ]
    records = list(chain.from_iterable(read(root) for read in readers))
    luxun = {record["meta"]["document"] for record in records if record["meta"]["corpus"] == "luxun"}
    return Sampler(records, frozenset(luxun - luxun_narratives(root)), seed)


def main() -> None:
    parser = argparse.ArgumentParser(description="Choose the passages to label.")
    parser.add_argument("corpora", type=Path, help="the folder that holds the <owner>+<repo> folders")
    parser.add_argument("output", type=Path, help="the JSON Lines file to write")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", default="sm", help="the model that suggests object topics")
    args = parser.parse_args()
    rows = choose(load(args.corpora, args.seed), args.weights)
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    args.output.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
