import pytest

from spacy_discourse.corpora.own import with_text, without_text
from spacy_discourse.results.jsonl import write_records

SOURCE = {"corpus": "luxun", "document": "d1"}
REAL = {"text": "雨停了。", "clauses": [[0, 3]], "meta": {**SOURCE, "span": [4, 8]}}
WRITTEN = {"text": "饭好了。", "meta": {"corpus": "written", "document": "w1", "written": True}}


@pytest.fixture
def folder(tmp_path):
    write_records(tmp_path / "train.jsonl", map(without_text, [WRITTEN, REAL]))
    return tmp_path


def test_only_written_text_is_stored(folder):
    stored = (folder / "train.jsonl").read_text("utf-8")
    assert "饭好了" in stored
    assert "雨停了" not in stored


def test_the_text_comes_back_from_its_document(folder):
    written, real = with_text(folder, [{"text": "天亮了。雨停了。", "meta": SOURCE}])
    assert written == WRITTEN
    assert (real["text"], real["clauses"]) == ("雨停了。", [[0, 3]])


@pytest.mark.parametrize("documents", [[], [{"text": "天亮了。雪停了。", "meta": SOURCE}]])
def test_a_missing_or_changed_document_is_refused(folder, documents):
    with pytest.raises(ValueError, match="line 2: its text in luxun is missing or has changed"):
        list(with_text(folder, documents))
