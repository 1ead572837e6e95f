from types import SimpleNamespace

import pytest

from spacy_discourse.classic.parse import Labelled
from spacy_discourse.classic.topic_choice import TopicMaxEnt
from spacy_discourse.classic.topic_features import gather_statistics, semantic_features, surface_features
from spacy_discourse.classic.topic_samples import make_sample
from spacy_discourse.classic.word_classes import WordClasses

BEFORE = "他/PN/nsubj/1 看见/VV/ROOT/1 那/DT/det/3 封信/NN/dobj/1 ，/PU/punct/1 "
CLAUSES = [[0, 6], [7, 9]]


@pytest.fixture
def method(parse):
    def example(ending, source, topic):
        gap = {"clause": CLAUSES[1], "source": source, "topic": topic}
        return Labelled(parse(BEFORE + ending), {"missing_topics": [gap]})

    method = TopicMaxEnt(c=10)
    train = [example("是/VC/cop/6 红/VA/conj/1", "object", [3, 6])]
    train += [example("就/AD/advmod/6 走/VV/conj/1", "subject", [0, 1])] * 5
    method.fit(train, train)
    return method


def test_features(parse):
    parsed = parse(BEFORE + "是/VC/cop/6 红/VA/conj/1")
    sample, classes = make_sample(parsed, CLAUSES, 1, None), WordClasses({})
    assert (sample.subject.span, sample.verb.text, sample.object.span) == ([0, 1], "看见", [3, 6])
    surface = surface_features(sample, gather_statistics([parsed], [sample]), classes)
    assert {"verb=看见", "closing=，", "turns_relational=True", "then=False"} <= surface.keys()
    assert {"subject=person", "object=text", "predicate=relational"} <= semantic_features(
        sample, classes
    ).keys()


def test_the_rare_class_is_learned_with_a_model_for_its_verb_class(method, parse):
    assert set(method.learned["models"]) == {"all", "perceive"}
    source, chance = method.choose(make_sample(parse(BEFORE + "是/VC/cop/6 旧/VA/conj/1"), CLAUSES, 1, None))
    assert source == "object" and 0.5 < chance < 1


def test_rules_veto_before_the_model_and_users_can_add_them(method, parse):
    assert method.choose(make_sample(parse(BEFORE + "不禁/AD/advmod/1"), CLAUSES, 1, None)) == (
        "subject",
        1.0,
    )
    sample = make_sample(parse(BEFORE + "就/AD/advmod/6 走/VV/conj/1"), CLAUSES, 1, None)
    extended = TopicMaxEnt(extra_rules=[["statue", "走"]], extra_words={"statue": ["他"]})
    assert (method.choose(sample)[0], extended.choose(sample)) == ("subject", ("object", 1.0))


def test_a_changed_source_moves_the_topic_of_the_clauses_that_inherit_it(method, parse):
    parsed = parse(BEFORE + "是/VC/cop/6 旧/VA/conj/1 ，/PU/punct/1 皱/VA/conj/1")
    clauses = [*CLAUSES, [10, 11]]
    gaps = [{"clause": clause, "topic": [0, 1], "source": "subject", "score": 0.9} for clause in clauses[1:]]
    revised = method.revise(parsed, {"missing_topics": gaps}, None, SimpleNamespace(source_clauses=clauses))
    assert [(gap["source"], gap["topic"]) for gap in revised["missing_topics"]] == [
        ("object", [3, 6]),
        ("subject", [3, 6]),
    ]
