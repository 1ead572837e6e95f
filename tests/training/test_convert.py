from spacy_discourse.corpora.base import new_record
from spacy_discourse.results.jsonl import read_records
from spacy_discourse.training.convert import chunks, write_splits

HELD_OUT = "河边的老磨坊在上个世纪停了工，如今被改成一间小小的图书室，每到周末都坐满了附近村里的孩子。"
OTHER = "山上的茶园今年收成不错，采茶的人天不亮就出了门。"


def document(text, corpus, path, split):
    return new_record(text, corpus=corpus, path=path, split=split, genre="news")


def test_our_dev_documents_leave_every_corpus_and_the_raw_text(tmp_path):
    ours = document(HELD_OUT, "first", "a", "dev")
    ours["meta"]["set"] = "dev"
    labelled = [
        document("同一篇文章的另一段。", "first", "a", "train"),
        document(f"转载：{HELD_OUT.replace('，', ', ')}", "second", "b", "train"),
        document(OTHER, "second", "c", "train"),
    ]
    raw = [
        document(HELD_OUT.replace("书", "書"), "third", "d", "train"),
        document("另一篇。", "third", "e", "test"),
    ]
    write_splits(labelled, raw, [ours], tmp_path)
    for place in ("train", "raw.jsonl"):
        assert [record["text"] for record in read_records(tmp_path / place)] == [OTHER]
    assert [record["text"] for record in read_records(tmp_path / "dev/own.jsonl")] == [HELD_OUT]


def test_chunks_keep_every_relation_once():
    size = len(OTHER)
    record = document(OTHER * 60, "first", "a", "train")
    spans = [[size * i, size * (i + 1) - 1] for i in range(60)]
    record["frame_relations"] = [{"arg1": spans[i], "arg2": spans[i + 1], "label": str(i)} for i in range(59)]
    parts = list(chunks(record))
    kept = [(part["text"], relation) for part in parts for relation in part["frame_relations"]]
    assert len(parts) > 2
    assert [relation["label"] for _, relation in kept] == [str(i) for i in range(59)]
    assert {text[slice(*relation[arg])] for text, relation in kept for arg in ("arg1", "arg2")} == {
        OTHER[:-1]
    }
