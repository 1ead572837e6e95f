import pytest

from spacy_discourse import from_dict
from spacy_discourse.pipeline.loading import blank

TEXT = "昨天老王买了一辆车，是红色的，所以女儿笑了。他去年考了驾照。"
INNER = {"arg1": [0, 9], "arg2": [10, 14]}
OUTER = {"arg1": [0, 14], "arg2": [15, 21], "roles": ["cause", "effect"], "connectives": [[15, 17]]}
PAIR = {"arg1": [0, 21], "arg2": [22, 29], "roles": ["later", "earlier"]}


@pytest.fixture(scope="session")
def make_doc():
    pipelines = {lang: blank(lang) for lang in ("zh", "en")}
    return lambda **record: from_dict(pipelines[record.get("lang", "zh")], record)


@pytest.fixture
def doc(make_doc):
    return make_doc(
        text=TEXT,
        clauses=[[0, 9], [10, 14], [15, 21], [22, 29]],
        compound_relations=[
            {**INNER, "label": "coordinate", "subtype": "parallel", "score": 0.8},
            {**OUTER, "label": "causal", "subtype": "cause", "score": 0.9},
        ],
        frame_relations=[
            {**INNER, "label": "explanation"},
            {**OUTER, "label": "cause"},
            {**PAIR, "label": "succession"},
        ],
        implicit_relations=[{**INNER, "label": "Expansion"}, {**PAIR, "label": "Temporal"}],
        explicit_relations=[{**OUTER, "label": "Contingency"}],
        missing_topics=[{"clause": [10, 14], "topic": [6, 9], "source": "object", "score": 0.7}],
        frames=[{"target": [4, 5], "name": "购买", "core": True}, {"target": [19, 20], "name": None}],
        timeline={
            "times": [{"span": [0, 2], "value": "2024-03-04"}, {"span": [23, 25], "value": "2023"}],
            "events": [
                {"trigger": [4, 5], "type": "action", "status": "happened", "time": 0},
                {"trigger": [19, 20], "type": "action", "status": "happened"},
                {"trigger": [25, 26], "type": "action", "status": "happened", "time": 1},
            ],
            "order": [[0, "before", 1]],
        },
    )


@pytest.fixture
def hostile_doc(make_doc):
    """Markup and escape sequences wherever a record holds a string."""
    bad = '\x1b[2J\x9b\u202e\r\x07"><script>'
    first, second = [0, len(bad)], [len(bad) + 1, 2 * len(bad) + 1]
    relation = {"arg1": first, "arg2": second, "label": bad, "subtype": bad, "connectives": [second]}
    return make_doc(
        id=bad,
        text=f"{bad}，{bad}",
        clauses=[first, second],
        compound_relations=[relation, {**relation, "arg1": [0, 3]}],
        missing_topics=[{"clause": second, "topic": first, "source": bad}],
        frames=[{"target": first, "name": bad, "core": True}],
        timeline={
            "times": [{"span": first}, {"span": second}],
            "events": [{"trigger": first, "type": bad, "status": bad, "time": 0}],
        },
    )


@pytest.fixture
def deep_doc(make_doc):
    """One sentence whose tree is 3,000 clauses deep."""
    clauses = [[5 * i, 5 * i + 4] for i in range(3000)]
    return make_doc(
        text="又走一步，" * len(clauses),
        clauses=clauses,
        frame_relations=[{"arg1": [0, c[0] - 1], "arg2": c, "label": "succession"} for c in clauses[1:]],
    )
