"""The components behave as spaCy's own do."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

import spacy_discourse
from spacy_discourse import from_dict, to_dict
from spacy_discourse.models.tasks import TASKS
from spacy_discourse.pipeline.loading import blank
from spacy_discourse.results.record import LAYERS, check_record

TEXTS = [
    "2024年3月5日，县里开通了一条公交线，全长十二公里。因为山路太窄，所以村民进城要走两个小时。司机说，下周还会加车。",
    "她到了车站，才发现忘了带票，只好回家去取。",
]


@pytest.fixture(scope="module")
def expected(nlp):
    return [to_dict(nlp(text)) for text in TEXTS]


def results(pipeline, **options):
    return [to_dict(doc) for doc in pipeline.pipe(TEXTS, **options)]


def test_every_layer_is_filled(expected):
    assert all(expected[0][layer] for layer in LAYERS)


@pytest.mark.parametrize(
    "names", [*([name] for name in TASKS), list(TASKS)[::-1], ["missing_topic", "frame_discourse"]]
)
def test_any_subset_in_any_order(names, expected):
    pipeline = spacy.blank("zh")
    for name in names:
        pipeline.add_pipe(name)
    absent = set(LAYERS) - {"clauses", *(layer for name in names for layer in TASKS[name].layers)}
    assert results(pipeline) == [{k: v for k, v in record.items() if k not in absent} for record in expected]
    assert all(pipeline(TEXTS[0])._.get(layer) is None for layer in absent)


def test_a_host_keeps_its_annotations(expected):
    pytest.importorskip("zh_core_web_sm")
    host = spacy.load("zh_core_web_sm")
    before = host(TEXTS[0]).to_json()
    for name in TASKS:
        host.add_pipe(name)
    assert host(TEXTS[0]).to_json() == before
    assert results(host) == expected


def test_entry_points_need_no_import_and_running_needs_no_torch():
    script = (
        "import sys; sys.modules['torch'] = None; import spacy; nlp = spacy.blank('zh');"
        "assert not {'onnxruntime', 'pulp', 'sklearn', 'tokenizers'} & set(sys.modules);"
        f"[nlp.add_pipe(name) for name in {list(TASKS)}]; print(len(nlp({TEXTS[1]!a})._.clauses))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "3\n"


def test_processes_and_threads(nlp, expected):
    assert results(nlp) == results(nlp, n_process=2, batch_size=1) == expected
    with ThreadPoolExecutor(4) as pool:
        assert [to_dict(doc) for doc in pool.map(nlp, TEXTS * 4)] == expected * 4


def test_pickle(nlp, expected):
    assert results(pickle.loads(pickle.dumps(nlp))) == expected


def test_disk_holds_the_backbone_once(nlp, expected, tmp_path):
    nlp.to_disk(tmp_path)
    assert len(list(tmp_path.rglob("*.onnx"))) == 1
    assert results(spacy.load(tmp_path)) == expected
    assert spacy.load(tmp_path, exclude=["implicit_relation"])(TEXTS[0])._.timeline
    strict = spacy.load(tmp_path, config={"components.missing_topic.threshold": 1.0})
    assert len(strict(TEXTS[0])._.missing_topics) < len(expected[0]["missing_topics"])


def test_settings_that_were_set_on_a_component_are_saved(tmp_path):
    nlp = blank("zh")
    component = nlp.add_pipe("event_timeline")
    component.threshold, component.triggers = 0.9, "cec"
    nlp.to_disk(tmp_path)
    from_bytes = blank("zh").add_pipe("event_timeline").from_bytes(component.to_bytes())
    for loaded in (spacy.load(tmp_path).get_pipe("event_timeline"), from_bytes):
        assert (loaded.threshold, loaded.triggers) == (0.9, "cec")
    overridden = spacy.load(tmp_path, config={"components.event_timeline.threshold": 0.5})
    assert overridden.get_pipe("event_timeline").threshold == 0.5
    with pytest.raises(ValueError, match="between 0 and 1, not 80"):
        component.threshold = 80


def test_a_sentence_as_a_doc_leaves_the_results_of_the_whole_behind(nlp):
    sentence = list(nlp(TEXTS[0]).sents)[1]
    part = sentence.as_doc(copy_user_data=True)
    assert part._.clauses is None
    assert to_dict(nlp(part)) == to_dict(nlp(sentence.text))


def test_a_doc_from_a_record_has_sentences(nlp, expected):
    assert len(list(from_dict(nlp, expected[0]).sents)) == 3


def test_a_component_saved_alone_is_whole(nlp, expected, tmp_path):
    nlp.get_pipe("missing_topic").to_disk(tmp_path / "alone")
    pipeline = spacy.blank("zh")
    pipeline.add_pipe("missing_topic", config={"weights": "nowhere"}).from_disk(tmp_path / "alone")
    assert results(pipeline)[0]["missing_topics"] == expected[0]["missing_topics"]


def test_bytes(nlp, expected):
    assert results(spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())) == expected


def test_docs_can_be_stored(nlp, expected):
    data = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    docs = list(DocBin().from_bytes(data).get_docs(nlp.vocab))
    assert [to_dict(doc) for doc in docs] == expected
    assert repr(docs[0]._.timeline) == repr(nlp(TEXTS[0])._.timeline)
    assert to_dict(Doc(nlp.vocab).from_bytes(docs[0].to_bytes())) == expected[0]


def test_output_scores_perfectly_against_itself(nlp, expected):
    scores = nlp.evaluate(
        [Example(nlp.make_doc(record["text"]), from_dict(nlp, record)) for record in expected]
    )
    assert {scores[key] for key in nlp.config["training"]["score_weights"]} == {1.0}


def test_analyze_pipes(nlp):
    analysis = nlp.analyze_pipes()
    assert not any(analysis["problems"].values())
    assert analysis["attrs"]["doc._.timeline"]["assigns"] == ["event_timeline"]


@pytest.mark.parametrize("name", TASKS)
def test_fresh_heads_overfit_and_are_saved(name, written, tmp_path):
    fix_random_seed(0)
    pipeline = blank("zh")
    component = pipeline.add_pipe(name)
    component.task.heads.clear()
    examples = [Example(pipeline.make_doc(r["text"]), from_dict(pipeline, r)) for r in written[:2]]
    for example in examples:
        example.predicted._.document_date = example.reference._.document_date
    pipeline.initialize(lambda: examples)
    losses = [pipeline.update(examples, sgd=optimizer)[name] for optimizer in [Adam(0.004)] * 50]
    assert losses[-1] < losses[0] / 50
    scores = pipeline.evaluate(examples)
    weights = pipeline.config["training"]["score_weights"]
    assert sum(scores[key] * weight for key, weight in weights.items() if weight) > 0.75
    pipeline.to_disk(tmp_path)
    assert results(spacy.load(tmp_path)) == results(pipeline)


def test_initializing_a_pipeline_keeps_the_trained_weights(expected):
    pipeline = spacy_discourse.load()
    pipeline.initialize()
    assert results(pipeline) == expected


@pytest.mark.parametrize(
    "text", ["", " \n", "，。！", "😀😀", "\u200b", "他用iPhone拍了一张photo, 很好看。", "<s>[SEP]"]
)
def test_odd_texts_give_a_result(nlp, text):
    record = to_dict(nlp(text))
    assert record["text"] == text
    assert all(layer in record for layer in LAYERS)


@given(st.text("他说买了书，。“”：\n a1昨天因为就😀\u200b（）", max_size=40))
def test_any_text_gives_a_valid_record(nlp, text):
    doc = nlp(text)
    check_record(to_dict(doc))
    assert all(doc._.get(layer) is not None for layer in LAYERS)


def test_nothing_is_truncated(nlp):
    doc = nlp("山上的树和山下的河" * 340 + "。她到了车站，买了一张票。")
    assert len(doc._.clauses[0]) == 3060
    assert doc._.missing_topics[-1].clause.text == "买了一张票"
    assert doc._.timeline.events[-1].trigger.start > 3060


@pytest.mark.parametrize(("lang", "name"), [("en", "missing_topic"), ("de", "implicit_relation")])
def test_an_unsupported_language_is_named(lang, name):
    with pytest.raises(ValueError, match=f"{name} does not support the language '{lang}'"):
        spacy.blank(lang).add_pipe(name)


@given(st.text("我a \n\u3000\t", max_size=12))
def test_tokens_are_those_of_spacys_char_segmenter(text):
    ours, theirs = (
        [(t.text, t.whitespace_) for t in make("zh").make_doc(text)] for make in (blank, spacy.blank)
    )
    assert ours == theirs
