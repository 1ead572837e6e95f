"""The methods of the three relation components."""

from math import log1p

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.vectors import Vectors

from spacy_discourse.classic.cnn import FusionCNN, category_vector
from spacy_discourse.classic.core_frames import FramePairs
from spacy_discourse.classic.decision_tree import DecisionTree
from spacy_discourse.classic.fusion import MaxEntFusion, partitions, select_forward
from spacy_discourse.classic.implicit_features import GROUPS, implicit_features
from spacy_discourse.classic.lexicons import read_lexicon
from spacy_discourse.classic.method import labelled_pairs
from spacy_discourse.classic.parse import Labelled


def test_the_five_feature_groups(parse):
    parsed = parse(
        "We/PRP/nsubj/2 may/MD/aux/2 run/VB/ROOT/2 ./PU/punct/2 "
        "They/PRP/nsubj/5 walk/VBP/ROOT/5 not/RB/neg/7 happily/RB/advmod/5",
        "en",
    )
    lexicon = {"polarity": {"happily": "positive"}, "verb_classes": {"run": ["47", "51"], "walk": ["51"]}}
    found = implicit_features(parsed, {"arg1": [0, 10], "arg2": [13, 34]}, lexicon, GROUPS)
    assert found["verbs/alike"] == found["polarity/2:negated positive"] == log1p(1)
    assert found["polarity/neutral*neutral"] == log1p(9)
    assert {
        *("verbs/tag1=VB", "verbs/length2=3", "modality/1:may", "modality/any2=False"),
        *("first_last/three2=not", "first_last/last1=run", "productions/1:VB<nsubj aux"),
    } <= found.keys()


@given(st.integers(1, 20), st.integers(1, 200))
def test_partitions_use_every_negative_once_and_all_positives(positives, negatives):
    parts = partitions(np.arange(positives + negatives) < positives)
    assert all(part[:positives].tolist() == list(range(positives)) for part in parts)
    assert sorted(i for part in parts for i in part[positives:]) == list(
        range(positives, positives + negatives)
    )
    assert all(len(part) - positives <= 1.5 * positives + 1 for part in parts)


def test_selection_is_greedy_and_stops_when_nothing_helps():
    scores = {"a": 3, "b": 5, "c": 1, "ab": 6, "bc": 7, "abc": 7}
    assert select_forward(("a", "b", "c"), lambda groups: scores["".join(sorted(groups))]) == ("b", "c")


def test_chinese_lexicons_are_read_in_simplified_script(tmp_path):
    files = {
        "ntunlplab+NTUSD/data/正面.txt": "快樂\n".encode("big5"),
        "ntunlplab+NTUSD/data/負面.txt": "難過\n".encode("big5"),
        "yahui19960717+CCL2024-CFSP-LLM/data/testB_word_frames.json": '[{"跑": ["甲"]}]'.encode(),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    polarity = {"快乐": "positive", "难过": "negative"}
    assert read_lexicon(tmp_path, "zh") == {"polarity": polarity, "verb_classes": {"跑": ["甲"]}}


def test_verbnet_gives_top_level_classes(tmp_path):
    pytest.importorskip("vaderSentiment")
    with pytest.raises(FileNotFoundError, match="Fetch the corpora"):
        read_lexicon(tmp_path, "en")
    (folder := tmp_path / "cu-clear+verbnet/verbnet3.4").mkdir(parents=True)
    (folder / "a.xml").write_text(
        '<VNCLASS ID="hop-51.3.2"><MEMBERS><MEMBER name="hop"/></MEMBERS></VNCLASS>'
    )
    lexicon = read_lexicon(tmp_path, "en")
    assert lexicon["verb_classes"] == {"hop": ["51"]}
    assert lexicon["polarity"]["awful"] == "negative"


@pytest.mark.parametrize(
    "method",
    [
        MaxEntFusion(select=False, c=10),
        MaxEntFusion(one_vs_rest=False, c=10),
        DecisionTree(pruning=0),
        FusionCNN(pretrained=False, learn_rate=0.01),
    ],
)
def test_methods_fit_their_training_pairs(method, train):
    method.fit(train[:20], train[:20])
    pairs = [(parse, labelled_pairs(record, method.layer)) for parse, record in train[:20]]
    right = [
        a["label"] == b for parse, own in pairs for a, b in zip(own, method.labels(parse, own), strict=True)
    ]
    assert np.mean(right) > 0.75


def test_relation_words_signal_their_categories():
    assert [category_vector(word) for word in ("因为", "但是", "桌子")] == [[1, 0, 0], [0, 0, 1], [0, 0, 0]]


def test_pretrained_vectors_carry_the_cnn_to_unseen_words(parse):
    def example(word, label, vectors):
        parsed = parse(f"天/NN/nsubj/1 黑/VA/ROOT/1 ，/PU/punct/1 {word}/VV/conj/1")
        parsed.vectors = vectors
        return Labelled(parsed, {"compound_relations": [{"arg1": [0, 2], "arg2": [3, 4], "label": label}]})

    with pytest.raises(ValueError, match="Install zh_core_web_md"):
        FusionCNN().fit([example(word, word, Vectors()) for word in "甲乙"])
    vectors = Vectors(data=np.repeat(np.eye(2, 8, dtype="float32"), 2, axis=0), keys=list("甲丙乙丁"))
    train = [example("甲", "causal", vectors), example("乙", "adversative", vectors)] * 30
    (method := FusionCNN(learn_rate=0.02)).fit(train, [Labelled(train[0].parse, {})])
    unseen = [example(word, "", vectors) for word in "丙丁"]
    assert [method.labels(p, r["compound_relations"]) for p, r in unseen] == [["causal"], ["adversative"]]


def test_core_frames_against_voting(parse):
    parsed = parse("走/VV/acl/2 跑/VV/acl/2 说/VV/ROOT/2 ，/PU/punct/2 来/VV/ccomp/2")
    names = {0: "走", 1: "跑", 2: "说", 4: "来"}
    frames = [{"target": [i, i + 1], "name": name, "core": i > 1} for i, name in names.items()]
    second = {"arg2": [4, 5]}
    seen = [{"arg1": [0, 2], "label": "cause", **second}, {"arg1": [2, 3], "label": "attribution", **second}]
    train = [Labelled(parsed, {"frames": frames, "frame_relations": seen})] * 3
    pair = [{"arg1": [0, 3], **second}]
    for choice, label in ("core", "attribution"), ("vote", "cause"), ("mutual_information", "cause"):
        (method := FramePairs(choice)).fit(train)
        assert method.labels(parsed, pair, frames) == [label]
        assert method.labels(parsed, pair, [*frames[:3], frames[3] | {"name": "去"}]) == ["succession"]
    assert [f["core"] for f in method.mark_cores(parsed, frames, [[0, 3], [4, 5]])] == [
        False,
        False,
        True,
        True,
    ]
