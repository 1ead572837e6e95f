"""What the committed labels promise."""

from pathlib import Path

import pytest
import srsly

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture(scope="module")
def records():
    return [record for path in ASSETS.glob("labels/*.jsonl") for record in srsly.read_jsonl(path)]


def test_each_document_is_in_one_split(records):
    documents = {"train": set(), "dev": set(), "test": set()}
    for meta in (record["meta"] for record in records):
        assert meta["set"].partition("-")[0] == meta["split"], meta["id"]
        documents[meta["split"]].add((meta["corpus"], meta["document"]))
    train, dev, test = documents.values()
    assert train and dev and test
    assert not train & (dev | test)
    assert not dev & test


def test_real_passages_carry_no_text(records):
    passes = [record for path in ASSETS.glob("agreement/*/*.jsonl") for record in srsly.read_jsonl(path)]
    real = [record for record in records + passes if not record["meta"].get("written")]
    assert real
    assert [r["meta"]["id"] for r in real if "text" in r or not r["meta"].get("checksum")] == []


def test_written_passages_are_in_train_only_and_at_most_a_fifth(records):
    written = [record for record in records if record["meta"].get("written")]
    assert {(r["meta"]["split"], r["meta"]["corpus"]) for r in written} == {("train", "written")}
    assert 5 * len(written) <= len(records)
    assert 5 * sum(len(r["clauses"]) for r in written) <= sum(len(r["clauses"]) for r in records)
