from types import SimpleNamespace

import pytest
import srsly
from typer.testing import CliRunner

from spacy_discourse.evaluation import predictions
from spacy_discourse.evaluation.__main__ import app
from spacy_discourse.evaluation.datasets import cec_topic_readers, split_reader
from spacy_discourse.evaluation.event_baselines import jionlp_value
from spacy_discourse.evaluation.figures import Evaluation, estimate
from spacy_discourse.evaluation.predictions import CEC_STYLE, GIVEN, RAW, Model
from spacy_discourse.evaluation.tables import tables, triggers
from spacy_discourse.models.tasks import Task
from spacy_discourse.scoring.counts import Counts


def record(text, topic=None, **layers):
    return {"lang": "zh", "text": text, "meta": {"document": text, "genre": "news", "topic": topic}, **layers}


def pairs(layer, *entries):
    spans = [{"arg1": [0, 3], "arg2": [4, 9]}, {"arg1": [4, 9], "arg2": [10, 13]}]
    return record(
        "天黑了，但是他没走，灯亮着。", **{layer: [spans[i % 2] | e for i, e in enumerate(entries)]}
    )


def events(text, words, topic=None, **parts):
    found = [{"trigger": [text.index(word), text.index(word) + len(word)]} for word in words.split()]
    return record(text, topic, timeline={"events": found, **parts})


def write(folder, files):
    for name, records in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        srsly.write_jsonl(folder / f"{name}.jsonl", records)


@pytest.fixture
def baselines(tmp_path):
    """From files of records to each row's size and baseline scores."""

    def score(files):
        write(tmp_path, files)
        evaluation = Evaluation(split_reader(tmp_path, "train"), split_reader(tmp_path, "dev"), [])
        rows = [row for table in tables(set(), False).values() for row in table if row.statistics != "ECE"]
        return {
            (f["what"], f["start"]): (f["items"], *(s and s["value"] for s in f["baseline_scores"].values()))
            for f in filter(None, map(evaluation.figures, rows))
        }

    return score


def test_the_commonest_label_comes_from_true_implicit_training_relations(baselines):
    layer, altlex = "implicit_relations", {"label": "Temporal", "kind": "AltLex"}
    train = pairs(layer, {"label": "Expansion"}, altlex, altlex)
    dev = pairs(
        layer, {"label": "Expansion"}, {"label": "Temporal"}, altlex, {"label": None, "kind": "EntRel"}
    )
    scores = baselines({"train/ted-cdb": [train], "dev/ted-cdb": [dev]})
    assert scores["Implicit relation", GIVEN] == pytest.approx((2, 0.5, 1 / 3))


def test_the_connective_table_falls_back_on_the_commonest_label(baselines):
    layer = "compound_relations"
    dev = pairs(layer, {"label": "adversative", "connectives": [[4, 6]]}, {"label": "coordinate"})
    scores = baselines({"train/own": [pairs(layer, {"label": "causal"})], "dev/own": [dev]})
    assert scores["Compound category, a relation word on one side", GIVEN] == (1, 1, 1)
    assert scores["Compound category, no relation word", GIVEN] == (1, 0, 0)
    assert ("Compound category, relation words on both sides", GIVEN) not in scores


def test_a_target_takes_its_most_frequent_frame(baselines):
    def uses(*names):
        frames = [{"target": [i, i + 1], "name": name} for i, name in enumerate(names)]
        return [record("打打打走走走走跑"[: len(names)], frames=frames)]

    train, dev = uses(*"AABCCCC"), uses(*"AABCCCCC")
    assert baselines({"train/cfn": train, "dev/cfn": dev})["Frame identification", GIVEN] == (8, 7 / 8)


def test_trigger_words_leave_out_those_that_seldom_are_triggers(baselines):
    train = events("仓库起火，他说：小说、传说和学说都烧了。", "起火 说")
    dev = events("据说商场起火后倒塌。", "起火 倒塌")
    scores = baselines({"train/cec": [train], "dev/cec": [dev]})
    assert scores["Trigger, exact span", RAW] == pytest.approx((2, 1, 0.5, 2 / 3))


def test_only_passages_with_a_reversed_pair_are_out_of_order(baselines):
    plain = events("他起床，出门。", "起床 出门", order=[[0, "before", 1]])
    flashback = events(
        "他获救了，此前落水，如今回家。", "获救 落水 回家", order=[[1, "before", 0], [0, "before", 2]]
    )
    scores = baselines({"dev/own": [plain, flashback]})
    assert scores["Order in passages told out of order", GIVEN] == (3, 2 / 3)
    assert scores["Pairs told in reverse", GIVEN] == (1, 0)
    assert scores["Order in all passages", GIVEN] == (4, 3 / 4)


def test_the_previous_subject_is_scored_on_every_gap(baselines):
    gaps = [
        {"clause": [0, 3], "source": "unstated"},
        {"clause": [9, 12], "topic": [7, 8], "source": "object"},
        {"clause": [13, 16], "topic": [7, 8], "source": "subject"},
    ]
    scores = baselines({"dev/own": [record("下了班，他买了书，是新的，不便宜。", missing_topics=gaps)]})
    assert scores["Source of a missing topic", GIVEN] == (3, 1 / 3)


def test_a_held_out_topic_lends_no_words_to_its_baseline(tmp_path):
    fire, quake = events("仓库起火后倒塌。", "起火 倒塌", "fire"), events("房屋倒塌。", "倒塌", "earthquake")
    write(tmp_path, {"train/cec": [fire, quake], "dev/cec": [events("商场起火。", "起火", "fire")]})
    figures = Evaluation(*cec_topic_readers(tmp_path, "fire"), []).figures(triggers("cec")[0])
    assert (figures["documents"], figures["baseline_scores"]["recall"]["value"]) == (2, 1 / 3)
    with pytest.raises(ValueError, match="earthquake, fire"):
        cec_topic_readers(tmp_path, "flood")


def test_the_bootstrap_draws_whole_documents():
    right, wrong = {"all": Counts(1, 1, 1)}, {"all": Counts(0, 1, 1)}
    assert estimate([[right] * 50, [wrong] * 50], ["F1"])["F1"] == {"value": 0.5, "low": 0, "high": 1}
    apart = estimate([[right], [wrong]] * 50, ["F1"])["F1"]
    assert (apart["low"], apart["high"]) == pytest.approx((0.4, 0.6), abs=0.02)


def test_jionlp_ranges_become_values():
    assert jionlp_value(["2024-03-04 15:00:00", "2024-03-04 15:59:59"]) == "2024-03-04T15:00/2024-03-04T15:59"
    assert jionlp_value(["455-01-01 00:00:00", "455-12-31 23:59:59"]) == "0455-01-01T00:00/0455-12-31T23:59"
    assert jionlp_value(["2024-01-01 00:00:00", "inf"]) == "2024-01-01T00:00/2024-01-01T00:00"


@pytest.fixture
def oracle(tmp_path, monkeypatch):
    """Stands in for weights, and answers with the labels."""
    asked = []

    def answer(nlp, gold):
        asked.append(gold)
        return {RAW: gold, CEC_STYLE: gold, GIVEN: gold}

    monkeypatch.setattr(predictions, "build_pipeline", lambda lang, weights: None)
    monkeypatch.setattr(predictions, "answer", answer)
    (folder := tmp_path / "oracle").mkdir()
    (folder / "structure.npz").write_text("one")
    (folder / "implicit_relation.npz").write_bytes(Task(trained_on=["zh"]).to_bytes())
    return SimpleNamespace(folder=folder, asked=asked)


def test_cached_answers_last_until_data_or_weights_change(tmp_path, oracle):
    def ask(text):
        Model(str(oracle.folder), tmp_path / "cache").answers("own", [record(text)])
        return len(oracle.asked)

    assert [ask("下雨了。"), ask("下雨了。"), ask("天晴了。")] == [1, 1, 2]
    (oracle.folder / "structure.npz").write_text("two")
    assert ask("下雨了。") == 3


def test_the_page_has_rows_only_for_datasets_that_are_there(tmp_path, oracle):
    write(tmp_path, {"dev/cec": [events("商场起火。", "起火")]})
    page, figures = tmp_path / "docs" / "page.md", tmp_path / "figures.json"
    options = ["--weights", oracle.folder, "--output", page, "--json", figures]
    result = CliRunner().invoke(app, list(map(str, ["run", tmp_path, *options])))
    assert result.stdout == page.read_text("utf-8")
    assert (
        "| CEC (people) | 1 in 1 | training trigger words: 0.0 | **100.0** (100.0–100.0) |" in result.stdout
    )
    assert list(srsly.read_json(figures)["tables"]) == ["Headline", "Events"]
    empty = CliRunner().invoke(app, list(map(str, ["run", tmp_path, "--split", "test", *options])))
    assert empty.exit_code == 1 and "no labelled dataset" in empty.output
