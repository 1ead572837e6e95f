import pytest

from spacy_discourse.display.cells import width
from spacy_discourse.display.terminal import LINE_WIDTH, format_doc

EXPECTED = """\
Clauses   compound                  frame        PDTB
┌─┬─ 1 昨天老王买了一辆车
│ ├────── coordinate/parallel 0.80  explanation  Expansion
│ └─ 2 是红色的
├──────── causal/cause 0.90         cause        Contingency  所以
└─── 3 所以女儿笑了
┄┄┄┄┄┄┄┄┄ -                         succession   Temporal     (later ← earlier)
     4 他去年考了驾照

Topics
  1 昨天老王买了[一辆车]
  2             └─ 是红色的  object 0.70

Timeline  (↓ later)
     2023        happened  action  4 考  去年
  ↓  2024-03-04  happened  action  1 买  昨天
  ↓  -           happened  action  3 笑

Core frames
  1 买<购买>"""


def test_every_layer(doc):
    assert format_doc(doc) == EXPECTED


def test_chinese_labels_align_by_their_width(doc):
    lines = format_doc(doc, "zh").splitlines()
    cells = [(lines[0], "PDTB"), (lines[2], "扩展"), (lines[4], "依存"), (lines[6], "时序")]
    assert len({width(line[: line.index(cell)]) for line, cell in cells}) == 1


def test_empty_layers_are_named_and_absent_ones_are_not(make_doc):
    doc = make_doc(text="起风了。", compound_relations=[], missing_topics=[], timeline={"events": []})
    assert format_doc(doc) == (
        "Clauses\n 1 起风了\ncompound: no relations found\n\n"
        "Topics: no missing topics found\n\nTimeline: no events found"
    )
    assert format_doc(make_doc(text="", clauses=[])) == "Clauses: none found"
    assert "Not analysed" in format_doc(make_doc(text="起风了。"))


def test_unstated_topic(make_doc):
    doc = make_doc(text="爬了一次山。", missing_topics=[{"clause": [0, 5], "source": "unstated"}])
    assert format_doc(doc).endswith("Topics\n    [?]\n  1 └─ 爬了一次山  unstated")


def test_long_english_clauses_wrap_between_words(make_doc):
    first = "It rained " + "and rained " * 20 + "all week"
    relation = {"arg1": [0, len(first)], "arg2": [len(first) + 2, len(first) + 9], "label": "Contingency"}
    text = format_doc(make_doc(lang="en", text=f"{first}; we left.", implicit_relations=[relation]))
    assert max(map(width, text.splitlines())) <= LINE_WIDTH
    assert text.count("rained") == 21
    assert text.endswith("├─────── Contingency\n└─ 2 we left")


def test_arguments_inside_a_clause_are_quoted(make_doc):
    doc = make_doc(
        text="他一来就走。", frame_relations=[{"arg1": [0, 3], "arg2": [3, 5], "label": "succession"}]
    )
    assert format_doc(doc).endswith("succession  [他一来 | 就走]")


def test_no_control_character_gets_through(hostile_doc):
    assert format_doc(hostile_doc).replace("\n", "").isprintable()


def test_indentation_is_capped(deep_doc):
    lines = format_doc(deep_doc).splitlines()
    assert len(lines) == 6000
    assert max(map(width, lines)) <= LINE_WIDTH


def test_unknown_labels(doc):
    with pytest.raises(ValueError, match="choose from en, zh"):
        format_doc(doc, "fr")
