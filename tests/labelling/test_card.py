import pytest

from spacy_discourse.corpora.own import without_text
from spacy_discourse.labelling.card import render
from spacy_discourse.results.jsonl import write_records

TEXT = "小周迟到了，因为车坏了，所以走来的。"
LINES = "1 *迟到:a3\n2 ca<[因为] *坏:c1\n3 |ca>[2因为,所以] <x:小周 *走:m2"


@pytest.fixture
def real(label):
    return label(TEXT, LINES, corpus="cedcc", genre="essay", span=[0, len(TEXT)])


@pytest.fixture
def assets(tmp_path, label, real):
    written = label("雨停了。", "1 *停:c1", corpus="written", genre="chat", set="train-written", written=True)
    write_records(tmp_path / "labels/train-written.jsonl", [written])
    for folder in "labels", "agreement/first", "agreement/second":
        write_records(tmp_path / folder / "dev.jsonl", [without_text(real)])
    write_records(tmp_path / "agreement/people.jsonl", [real["frame_relations"][0] | real["meta"]])
    (tmp_path / "sources.tsv").write_text("repository\tterms\ncubenlp/CEDCC_corpus\task first\n")
    return tmp_path


def test_the_card_counts_what_the_assets_hold(assets, real):
    card = render(assets, [real])
    for expected in (
        "4 Chinese clauses, 25.0% of them in written passages",
        "| ask first | 3 |",
        "| Clauses by genre | `train-written` | `dev` | All |",
        "| essay | 0 | 3 | 3 |",
        "| Events | 1 | 3 | 4 |",
        "| Passages told out of order | 0 | 1 | 1 |",
        "| cause | 0 (0/0/0) | 2 (1/1/0) | 2 (1/1/0) |",
        "| after | 0 | 2 | 2 |",
        "| Event type | 3 | 100.0% | 1.00 |",
        "| Event triggers | 3 | 3 | 1.00 |",
        "| CEDCC school essays | 1 | 100.0% | – | 100.0% |",
    ):
        assert expected in card


def test_text_without_credit_is_refused(assets, real, label):
    write_records(assets / "labels/train.jsonl", [label(TEXT, LINES, corpus="blogs")])
    with pytest.raises(ValueError, match="blogs.*whom to credit"):
        render(assets, [real])
