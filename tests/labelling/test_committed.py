"""What must hold of the labels in assets/labels."""

from collections import Counter, defaultdict
from pathlib import Path

import srsly

RECORDS = [
    record
    for path in (Path(__file__).parents[2] / "assets/labels").glob("*.jsonl")
    for record in srsly.read_jsonl(path)
]


def test_dev_and_test_are_a_tenth_each_and_no_genre_is_over_a_quarter():
    sets, genres = Counter(), Counter()
    with_every_layer = sum(len(record["clauses"]) for record in RECORDS if "frames" in record)
    for record in RECORDS:
        sets[record["meta"]["set"]] += len(record["clauses"])
        genres[record["meta"]["genre"]] += len(record["clauses"])
    assert min(sets["dev"], sets["test"]) >= with_every_layer / 10
    assert sets["train-written"] <= sets.total() / 5
    assert max(genres.values()) <= sets.total() / 4


def test_no_document_is_in_two_splits():
    splits = defaultdict(set)
    for record in RECORDS:
        splits[record["meta"]["corpus"], record["meta"]["document"]].add(record["meta"]["split"])
    assert {len(found) for found in splits.values()} == {1}
