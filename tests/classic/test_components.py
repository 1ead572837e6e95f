"""Every method as a component: fitted from its config, saved, loaded and run."""

import pickle

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.util import is_package

import spacy_discourse
from spacy_discourse.classic.parse import Parse
from spacy_discourse.results.jsonl import write_records
from spacy_discourse.results.labels import CATEGORY_OF
from spacy_discourse.results.record import check_record

METHODS = {
    "implicit_relation": {"@architectures": "spacy_discourse.MaxEntFusion.v1"},
    "compound_relation": {
        "@architectures": "spacy_discourse.FusionCNN.v1",
        "pretrained": False,
        "max_epochs": 3,
    },
    "frame_discourse": {"@architectures": "spacy_discourse.FramePairs.v1"},
    "event_timeline": {"@architectures": "spacy_discourse.GlobalOrder.v1"},
    "missing_topic": {"@architectures": "spacy_discourse.TopicMaxEnt.v1"},
}
TEXT = "昨天老周买了一台冰箱，是银灰色的，所以妻子很高兴。今天他出门上班，路上遇到了同事。"


@pytest.fixture(scope="module")
def classic(host, train):
    nlp = spacy.load("zh_core_web_sm", exclude=["ner"])
    for name, method in METHODS.items():
        nlp.add_pipe(name, config={"method": method}).method.fit(train)
    return nlp


def test_results_are_valid_records_with_the_methods_scores(classic, written):
    for text in [TEXT, "", "。", "好", *(record["text"] for record in written[44:50])]:
        doc = classic(text)
        check_record(record := spacy_discourse.to_dict(doc))
        for name in "implicit_relation", "compound_relation", "frame_discourse":
            method = classic.get_pipe(name).method
            found = record[method.layer]
            assert [r["label"] for r in found] == method.labels(Parse(doc), found, record["frames"])
            assert all(sum(r["scores"].values()) == pytest.approx(1) for r in found)
        assert all(CATEGORY_OF[r.subtype] == r.label for r in doc._.compound_relations)


def test_classify_and_order(classic, monkeypatch):
    doc = classic(TEXT)
    for name in "implicit_relation", "compound_relation", "frame_discourse":
        component = classic.get_pipe(name)
        (relation,) = component.classify(doc, [(doc._.clauses[4], doc._.clauses[3])])
        assert relation.arg1.text == "今天他出门上班"
        assert list(relation.scores) == component.method.learned["labels"]
    triggers = [doc.char_span(i, i + 1, alignment_mode="expand") for i in map(TEXT.index, "买遇")]
    component = classic.get_pipe("event_timeline")
    monkeypatch.setattr(component.method, "constraints", ["types"])
    for label in "before", "after":
        monkeypatch.setitem(component.method.learned["rules"]["types"], f"{triggers[0]} {triggers[1]}", label)
        timeline = component.order(doc, triggers)
        assert timeline.relation(*timeline.events) == label
    assert len(component.order(doc, [])) == 0


def test_saving_keeps_every_answer(classic, tmp_path):
    wanted = spacy_discourse.to_dict(classic(TEXT))
    classic.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert spacy_discourse.to_dict(loaded(TEXT)) == wanted
    for name in METHODS:
        component = loaded.get_pipe(name)
        component.method._learned = None
        component.from_bytes(classic.get_pipe(name).to_bytes())
        component.method = pickle.loads(pickle.dumps(component.method))  # as `n_process` may
    assert spacy_discourse.to_dict(loaded(TEXT)) == wanted


def test_the_threshold_applies_to_the_methods_scores(classic, monkeypatch):
    scores = sorted(r.score for r in classic(TEXT)._.frame_relations)
    monkeypatch.setattr(classic.get_pipe("frame_discourse"), "threshold", scores[-1])
    assert {r.score for r in classic(TEXT)._.frame_relations} == {scores[-1]}


def test_spacy_train_gives_a_pipeline_that_parses_as_its_host(host, configs, data, tmp_path):
    paths = {f"paths.{name}": str(data / name) for name in ("train", "dev", "parses")}
    spacy_train(configs / "missing_topic.cfg", tmp_path, overrides=paths)
    nlp = spacy.load(tmp_path / "model-last")
    assert [(t.text, t.tag_, t.dep_) for t in nlp(TEXT)] == [(t.text, t.tag_, t.dep_) for t in host(TEXT)]
    assert 0 < nlp.meta["performance"]["topic_f"] <= 1
    assert "all" in nlp.get_pipe("missing_topic").method.learned["models"]


def test_english_from_its_config(configs, tmp_path):
    if not is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")

    def record(first, second, label):
        spans = {"arg1": [0, len(first)], "arg2": [len(first) + 2, len(first) + 2 + len(second)]}
        return {"lang": "en", "text": f"{first}. {second}.", "implicit_relations": [spans | {"label": label}]}

    records = [record("The road was icy", "We had to walk", "Contingency")] * 8
    records += [record("Ann likes tea", "Bob prefers coffee", "Comparison")] * 8
    write_records(tmp_path / "gdtb.jsonl", records)
    paths = {f"paths.{name}": str(tmp_path) for name in ("train", "dev", "parses")} | {"paths.corpora": None}
    nlp = init_nlp(spacy.util.load_config(configs / "implicit_relation_en.cfg", paths))
    for example in records[0], records[-1]:
        doc = nlp(example["text"])
        (relation,) = nlp.get_pipe("implicit_relation").classify(doc, [tuple(doc._.clauses)])
        assert relation.label == example["implicit_relations"][0]["label"]


def test_a_host_without_a_parser_is_told_what_to_install():
    nlp = spacy.blank("zh")
    component = nlp.add_pipe("missing_topic", config={"method": METHODS["missing_topic"]})
    with pytest.raises(ValueError, match="spacy download zh_core_web_sm"):
        nlp(TEXT)
    with pytest.raises(ValueError, match="ParsedRecords"):
        component.initialize(lambda: [Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])


def test_an_untrained_method_says_how_to_train_it(host):
    component = spacy.blank("zh").add_pipe(
        "compound_relation", config={"method": METHODS["compound_relation"]}
    )
    doc = host(TEXT)
    with pytest.raises(ValueError, match="FusionCNN is not trained"):
        component.classify(doc, [(doc[:2], doc[2:4])])


@pytest.mark.parametrize(
    ("name", "method", "message"),
    [
        ("missing_topic", METHODS["event_timeline"], "a method of event_timeline"),
        ("event_timeline", METHODS["event_timeline"] | {"constraints": ["luck"]}, "not 'luck'"),
        ("implicit_relation", METHODS["implicit_relation"] | {"groups": []}, "`groups` takes verbs"),
        ("missing_topic", METHODS["missing_topic"] | {"extra_rules": [["text"]]}, "two classes or words"),
    ],
)
def test_wrong_settings(name, method, message):
    with pytest.raises(ValueError, match=message):
        spacy.blank("zh").add_pipe(name, config={"method": method})
