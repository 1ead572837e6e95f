import json

from spacy_discourse.jobs.analysis import analyse_batch
from spacy_discourse.jobs.items import Document, Problem
from spacy_discourse.jobs.options import Options
from spacy_discourse.models.tasks.topics import TopicTask


def test_a_document_that_fails_is_reported_and_the_rest_of_its_batch_is_unchanged(monkeypatch):
    unread = Problem("a.jsonl, line 2", "it is not JSON.")
    texts = ["雨停了，比赛继续。", "这一句会出错。", "她关了灯，出了门。"]
    first, faulty, last = (
        Document(f"a.jsonl, line {n}", t, n) for n, t in zip((1, 3, 4), texts, strict=True)
    )
    batch, options = list(enumerate([first, unread, faulty, last])), Options(format="jsonl")
    whole = analyse_batch(options, batch)
    assert [json.loads(whole[index])["id"] for index in (0, 2, 3)] == [1, 3, 4]
    predict = TopicTask.predict
    monkeypatch.setattr(
        TopicTask, "predict", lambda t, r: 1 / 0 if r.source == faulty.text else predict(t, r)
    )
    failed = Problem(faulty.place, "the analysis failed (ZeroDivisionError: division by zero).")
    assert analyse_batch(options, batch) == [whole[0], unread, failed, whole[3]]
