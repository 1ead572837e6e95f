from dataclasses import FrozenInstanceError

import pytest

from spacy_discourse import from_dict
from spacy_discourse.pipeline.loading import blank

NLP = blank("zh")
PAIR = {"arg1": [0, 4], "arg2": [5, 10]}


def causes(**layers):
    return from_dict(NLP, {"text": "航班停了，因为雾太大。", **layers})._.causes


def chains(**layers):
    return from_dict(NLP, {"text": "累了。小陈租了一间房，朝南，很亮，住得舒服。", **layers})._.topic_chains


def test_layers_that_agree_give_one_cause_with_the_best_score():
    relation = {**PAIR, "roles": ["effect", "cause"], "connectives": [[5, 7]]}
    [cause] = causes(
        compound_relations=[{**relation, "label": "causal", "subtype": "cause", "score": 0.7}],
        frame_relations=[{**relation, "label": "cause", "score": 0.6, "roles": ["cause", "effect"]}],
        explicit_relations=[{**relation, "label": "Contingency", "score": 0.9}],
    )
    assert repr(cause) == "Cause(因为雾太大 → 航班停了)"
    assert ([word.text for word in cause.cue], cause.score) == (["因为"], 0.9)
    with pytest.raises(FrozenInstanceError):
        cause.score = 1


def test_without_roles_the_cause_comes_first():
    [cause] = causes(frame_relations=[{**PAIR, "label": "cause"}])
    assert (cause.cause.text, cause.cue, cause.score) == ("航班停了", (), None)


@pytest.mark.parametrize(
    "labels",
    [
        {"label": "cause", "roles": ["evidence", "conclusion"]},
        {"label": "causal", "subtype": "purpose"},
        {"label": "Contingency"},
        {"label": None},
    ],
)
def test_other_relations_are_no_causes(labels):
    assert causes(frame_relations=[PAIR | labels]) == []


def test_views_are_none_until_a_component_has_run():
    assert causes() is None and chains() is None
    assert chains(missing_topics=[]) == []


def test_a_chain_starts_with_the_clause_that_names_its_topic():
    gaps = [
        {"clause": [0, 2], "source": "unstated"},
        {"clause": [11, 13], "topic": [7, 10]},
        {"clause": [14, 16], "topic": [7, 10]},
        {"clause": [17, 21], "topic": [3, 5]},
    ]
    assert list(map(repr, chains(missing_topics=gaps))) == [
        "TopicChain([小陈] 小陈租了一间房 | 住得舒服)",
        "TopicChain([一间房] 小陈租了一间房 | 朝南 | 很亮)",
    ]
