from itertools import pairwise
from random import Random

import pytest

from spacy_discourse.corpora.base import new_record
from spacy_discourse.labelling.cues import disorder, rare_kinds
from spacy_discourse.labelling.doubt import ObjectTopics
from spacy_discourse.labelling.passages import Document
from spacy_discourse.labelling.sample import choose
from spacy_discourse.labelling.sampler import Sampler


def prose(seed, sentences=30):
    """Two-clause sentences that repeat nothing."""
    random = Random(seed)
    clauses = ("".join(random.choices("山水田林河湖风雨云雪花草", k=12)) for _ in range(2 * sentences))
    return "".join(f"{first}，{second}。" for first, second in zip(clauses, clauses, strict=True))


def record(text, split="train", genre="news"):
    return new_record(text, corpus="sample", path=text, split=split, genre=genre)


def test_passages_are_whole_sentences_of_their_split_and_never_overlap():
    records = [record(prose(i), split) for i, split in enumerate(["train", "dev", "test"] * 2)]
    sources = {r["meta"]["document"]: r["text"] for r in records}
    rows = list(choose(Sampler(records)))
    assert rows == list(choose(Sampler(records)))
    assert {row["set"] for row in rows} == {"train", "dev", "test"}
    for row in rows:
        assert row["text"] == sources[row["meta"]["document"]][slice(*row["meta"]["span"])]
        assert row["set"] == row["meta"]["split"]
        assert 150 <= len(row["text"]) <= 600
        assert len(row["text"]) % 26 == 0
    spans = sorted((row["meta"]["document"], *row["meta"]["span"]) for row in rows)
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in pairwise(spans))


def test_genres_get_their_shares_and_news_starts_at_the_lead():
    records = [record(prose(i), genre=genre) for i, genre in enumerate(["news", "talk"] * 20)]
    passages = Sampler(records).random("train", 400, {"news": 0.75, "talk": 0.25})
    news = [passage for passage in passages if passage.document.genre == "news"]
    assert sum(passage.clauses for passage in news) == pytest.approx(300, abs=12)
    assert sum(passage.clauses for passage in passages) == pytest.approx(400, abs=24)
    assert {passage.span[0] for passage in news} == {0}


def test_training_text_that_repeats_a_held_out_document_is_refused():
    assert Sampler([record(prose(1)), record("快讯。" + prose(1), "test")]).random("train", 100) == []


def test_a_model_suggests_object_topics():
    likely = "他在集市上买了一只木箱，很旧。"
    sampler = Sampler([record("小王起得很早，小李起得很晚。" + likely)])
    assert [passage.text for passage in sampler.suspected(ObjectTopics("sm"), 5)] == [likely]


def test_mining_finds_the_rare_sentence():
    rare = "我们得早点出门，路上也别耽搁，否则就赶不上末班船了。"
    sampler = Sampler([record(prose(1) + rare), record(prose(2) + "带把伞，免得淋雨。" + prose(3), "dev")])
    assert [passage.text for passage in sampler.snippets("otherwise", 5, 3, 8)] == [rare]
    (passage,) = sampler.enriched("dev", {"purpose": 3})
    assert "免得淋雨" in passage.text


@pytest.mark.parametrize(
    "text", ["一、先烧水，再下面。", "运行a=b，看看结果。", "Use the kite 命令。", "没有句号的标题"]
)
def test_lists_code_and_headings_are_not_passages(text):
    assert Document(record(text)).passage(0, 1) is None


def test_a_passage_does_not_end_inside_straight_quotes():
    passage = Document(record('船夫说："今天风太大。明天再走吧。"客人只好住下。')).passage(0, 1)
    assert passage.text == '船夫说："今天风太大。明天再走吧。"'


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("你走水路，还是走山路？", "alternative"),
        ("既然船停了，我们就住下。", "inference"),
        ("村口有一棵老槐树，高约十米。", "object"),
    ],
)
def test_cues(sentence, kind):
    assert kind in rare_kinds(sentence)


def test_dates_that_run_backwards_suggest_disorder():
    assert disorder("5月9日，大桥通车了。5月2日，工人拆掉了围挡。") == 2
    assert disorder("5月2日，工人拆掉了围挡。5月9日，大桥通车了。") == 0
