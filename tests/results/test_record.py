import copy
import dataclasses
import io
from datetime import date, datetime

import networkx
import pytest

from spacy_discourse import RecordError, explain, from_dict, to_dict
from spacy_discourse.pipeline.loading import blank
from spacy_discourse.results import labels
from spacy_discourse.results.jsonl import read_records

RECORD = {
    "version": 1,
    "lang": "zh",
    "date": "2024-03-05",
    "text": "今天小陈搬了家，因为昨天租了一间房，朝南。",
    "clauses": [[0, 7], [8, 17], [18, 20]],
    "compound_relations": [
        {"arg1": [0, 7], "arg2": [8, 20], "label": "causal", "subtype": "cause"}
        | {"roles": ["effect", "cause"], "connectives": [[8, 10]]},
        {"arg1": [8, 17], "arg2": [18, 20], "label": "coordinate", "subtype": "parallel"},
    ],
    "missing_topics": [
        {"clause": [8, 17], "topic": [2, 4], "source": "subject"},
        {"clause": [18, 20], "topic": [14, 17], "source": "object"},
    ],
    "timeline": {
        "times": [{"span": [0, 2], "value": "2024-03-05"}, {"span": [10, 12], "value": "2024-03-04"}],
        "events": [
            {"trigger": [4, 5], "type": "movement", "status": "happened", "time": 0},
            {"trigger": [12, 13], "type": "action", "status": "happened", "time": 1},
        ],
        "order": [[1, "before", 0]],
        "same": [],
    },
    "partial": [],
}
ZH = blank("zh")


@pytest.fixture
def doc():
    return from_dict(ZH, RECORD)


def test_round_trip(doc, written):
    assert to_dict(doc) == RECORD
    assert all(to_dict(from_dict(ZH, record)) == record for record in written[:20])


def test_the_record_is_a_copy(doc):
    to_dict(doc)["clauses"].clear()
    assert len(doc._.clauses) == 3


def test_relations(doc):
    cause, parallel = doc._.compound_relations
    assert (cause.roles, cause.marking, parallel.marking) == (("effect", "cause"), "partial", "none")
    assert repr(parallel) == "Relation(因为昨天租了一间房 <coordinate/parallel> 朝南)"
    assert doc._.frames is None
    with pytest.raises(dataclasses.FrozenInstanceError):
        cause.label = "coordinate"


def test_topics_are_put_in_place(doc):
    assert [gap.completed for gap in doc._.missing_topics] == ["因为小陈昨天租了一间房", "一间房朝南"]


def test_timeline(doc):
    moved, rented = doc._.timeline.events
    assert [event.trigger.text for event in doc._.timeline] == ["租", "搬"]
    assert (doc._.timeline.relation(moved, rented), doc._.timeline.relation(rented, moved)) == (
        "after",
        "before",
    )
    assert (rented.time.start, rented.time.end) == (datetime(2024, 3, 4), datetime(2024, 3, 5))
    assert (rented.clause.text, rented.mentions) == ("因为昨天租了一间房", ())


def test_mentions_of_one_event():
    timeline = {"events": [{"trigger": [0, 2]}, {"trigger": [5, 7]}], "same": [[0, 1]]}
    found = from_dict(ZH, {"text": "地震来了，地震很强。", "timeline": timeline})._.timeline
    assert found.events[0].mentions == (found.events[1],)
    assert found.relation(*found.events) == "overlap"


def test_the_graph_exports_to_graphml(doc):
    networkx.write_graphml(doc._.timeline.to_networkx(), file := io.BytesIO())
    graph = networkx.parse_graphml(file.getvalue().decode())
    assert list(graph.edges) == [("1", "0")]
    assert (graph.nodes["1"]["text"], graph.nodes["1"]["date"]) == ("租", "2024-03-04")


def test_results_survive_retokenizing(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert [gap.topic.text for gap in doc._.missing_topics] == ["小陈", "一间房"]


@pytest.mark.parametrize(
    "value",
    [
        "2024-03-05",
        "2024/3/5",
        "２０２４年3月5日",
        "20240305",
        "2024-03-05T08:00:00Z",
        datetime(2024, 3, 5, 8),
    ],
)
def test_dates_as_people_write_them(doc, value):
    doc._.document_date = None
    doc._.document_date = value
    assert doc._.document_date == date(2024, 3, 5)


@pytest.mark.parametrize("value", ["03/05/2024", "2024-02-30", "2024-03", "昨天"])
def test_unclear_dates_are_refused(doc, value):
    with pytest.raises(ValueError, match=value):
        doc._.document_date = value


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["version"], 2, "version 2"),
        (["lang"], "en", "language"),
        (["clauses", 2], [18, 99], r"clauses\[2\].*inside the text"),
        (["clauses", 1], [3, 17], "must end before"),
        (["compound_relations", 0, "arg2"], [2, 20], "must end before"),
        (["compound_relations", 1], {"arg1": [0, 1]}, "'arg2' is missing"),
        (["missing_topics", 0, "topic"], [18, 20], "before its clause"),
        (["timeline", "order"], [[0, "before", 1], [1, "before", 0]], "cycle"),
        (["timeline", "events", 0, "time"], 5, "time 5"),
        (["timeline", "times", 0, "value"], "soon", "soon"),
    ],
)
def test_faulty_records_are_refused(path, value, reason):
    place = record = copy.deepcopy(RECORD)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    with pytest.raises(RecordError, match=reason):
        from_dict(ZH, record)


def test_a_faulty_line_is_named(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"text": "好"}\n\n{"text": "好", "clauses": [[0, 2]]}\n', encoding="utf-8-sig"
    )
    with pytest.raises(RecordError, match=r"a\.jsonl, line 3: clauses\[0\]"):
        list(read_records(tmp_path))


def test_every_label_is_explained():
    sets = (
        labels.PDTB_CLASSES,
        labels.SUBTYPES,
        labels.CATEGORY_OF,
        labels.FRAME_RELATIONS,
        labels.TOPIC_SOURCES,
    )
    assert all(
        explain(label) for names in (*sets, labels.EVENT_TYPES, labels.EVENT_STATUSES) for label in names
    )
    assert explain("no such label") is None and explain("causal/no such label") is None
    assert explain("Level-of-detail") and explain("effect")
    assert explain("causal/cause") == f"{explain('causal')}; {explain('cause')}"
