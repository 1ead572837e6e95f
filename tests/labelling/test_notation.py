import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.labelling.notation import split_blocks
from spacy_discourse.labelling.passage import NotationError, Passage
from spacy_discourse.results.record import check_record, event_order

PAGE = (Path(__file__).parents[2] / "docs/labelling.md").read_text("utf-8")
SHEET, LABELS = re.findall(r"```\n(# p1.*?)```", PAGE, re.DOTALL)
EXAMPLE = "".join(re.findall(r"(?m)^\d+ (.+)", SHEET))
TEXT = "昨天小周到了车站，买了票，又买了水。"


@pytest.fixture
def example(label):
    [(_, lines)] = split_blocks(LABELS)
    return label(EXAMPLE, lines, frames=re.findall(r"=([一-鿿]+)", lines))


def quote(span):
    return EXAMPLE[slice(*span)]


def test_the_page_shows_the_real_sheet():
    record = {"id": "p1", "text": EXAMPLE, "layers": "all", "date": "2024-03-05", "meta": {"genre": "news"}}
    assert Passage(record).sheet() == SHEET


def test_the_page_example_has_its_relations_and_topics(example):
    check_record(example)
    assert [node["label"] for node in example["frame_relations"]] == [
        *("contrast", "explanation", "attribution", "cause", "explanation", "parallel", "succession")
    ]
    contrast, inference, *_ = example["compound_relations"]
    assert quote(contrast["arg1"]) == "昨天上午，城南一座仓库起火"
    assert [quote(word) for word in contrast["connectives"]] == ["但"]
    assert (inference["subtype"], inference["roles"]) == ("inference", ["conclusion", "evidence"])
    assert quote(inference["arg2"]) == "队员在现场找到一只插座，已经烧得变了形"
    assert [(quote(gap["topic"]), gap["source"]) for gap in example["missing_topics"]] == [
        ("一只插座", "object"),
        ("仓库", "subject"),
    ]


def test_the_page_example_has_its_frames_and_timeline(example):
    frames, timeline = example["frames"], example["timeline"]
    assert [(quote(f["target"]), f["name"], f["core"]) for f in frames[3:6]] == [
        ("起火", "燃烧", False),
        ("是", "等同", True),
        ("老化", "经历变化", False),
    ]
    events = timeline["events"]
    assert [quote(e["trigger"]) for e in events] == [
        "起火",
        "受伤",
        "表示",
        "起火",
        "找到",
        "烧",
        "变",
        "翻修",
        "开放",
    ]
    assert [time["value"] for time in timeline["times"]] == ["2024-03-04", "2023", "2024-W11"]
    assert [(e["type"], e["status"], e["time"]) for e in (events[0], events[1], events[8])] == [
        ("emergency", "happened", 0),
        ("stateChange", "negated", 0),
        ("stateChange", "planned", 2),
    ]
    assert timeline["same"] == [[0, 3]]
    relation = event_order(timeline).relation
    assert [relation(0, other) for other in (1, 2, 3, 7)] == ["overlap", "before", "overlap", "after"]


def test_blocks_are_split_at_their_headers():
    assert list(split_blocks("# a layers=all\n1 x\n#b\n2 y")) == [("a", "1 x\n"), ("b", "2 y")]


def test_a_snippet_has_only_its_own_layer(label):
    topics, tree = label(TEXT, "2 <s:小周\n3 <s", "topics"), label(TEXT, "2 su>\n3 su>", "tree")
    assert [gap["topic"] for gap in topics["missing_topics"]] == [[2, 4], [2, 4]]
    assert not {"frame_relations", "frames", "timeline"} & topics.keys()
    assert not {"missing_topics", "frames", "timeline"} & tree.keys()
    assert label(TEXT, "2 su> <s:小周\n3 su> <s", "tree+topics") == topics | tree


def test_a_basic_passage_has_events_but_says_nothing_of_their_order(label):
    record = label(TEXT, f"1 {TEXT[4]}:m!n\n2 su> <s:小周\n3 su>", "basic")
    assert record["timeline"]["events"] == [
        {"trigger": [4, 5], "type": "movement", "status": "negated", "time": None}
    ]
    assert record["partial"] == ["timeline.order"] and "frames" not in record
    assert len(record["missing_topics"]) == 1 and len(record["frame_relations"]) == 2
    with pytest.raises(ValueError, match="needs an event type"):
        label(TEXT, f"1 {TEXT[4]}\n2 su>\n3 su>", "basic")


def test_a_second_occurrence_and_a_space_can_be_quoted(label):
    record = label("他试了试Foo Bar，很好用。", "1 试^2\n2 ex <o:Foo_Bar")
    assert record["frames"][0]["target"] == [3, 4]
    assert record["missing_topics"][0]["topic"] == [4, 11]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("4 买", "no such clause"),
        ("0 买", "no such clause"),
        ("1 到:z1", "cannot read"),
        ("1 到:m-1", "cannot read"),
        ("1 买", "not in clause 1"),
        ("2 买^2", "not in clause 2"),
        ("2 <s:水", "not in an earlier clause"),
        ("2 <s3:水", "not in an earlier clause"),
        ("2 <s", "quote the topic"),
        ("2 <u\n3 <s", "quote the topic"),
        ("2 <s:小周\n3 <o", "quote the topic"),
        ("1 到 到了", "overlaps another target"),
        ("1 到=飞行", "not a known frame"),
        ("1 *到 *车站", "one core target"),
        ("1 到:m", "needs a rank"),
        ("1 到:m3-2", "ends before it starts"),
        ("1 到:m1@1", "time that is not defined"),
        ("1 T1:昨天=2024-13", "line 1"),
        ("1 买\n2 水", "line 1: .*; line 2: "),
    ],
)
def test_faults_are_refused(label, line, fault):
    with pytest.raises(NotationError, match=fault):
        label(TEXT, f"2 su>\n3 su>\n{line}")


TOKENS = [
    "到:m1",
    "*买:a2~3#A",
    "买:a#A",
    "票:a?@1",
    "T1:昨天=?",
    "<s:小周",
    "<s",
    "<u",
    "|ca<[又]",
    "+",
    "no",
]


@given(
    st.lists(
        st.tuples(st.integers(1, 3), st.sampled_from(TOKENS) | st.text("买<>:=@#^|[]*sa1", max_size=6)),
        max_size=4,
    )
)
def test_any_notation_is_refused_or_gives_a_valid_record(label, tokens):
    with suppress(NotationError):
        check_record(label(TEXT, "2 su>\n3 su>\n" + "\n".join(f"{n} {token}" for n, token in tokens)))
