import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse import to_rows
from spacy_discourse.display.rows import LAYERS, columns, csv_cell, read_cell


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize("layer", LAYERS)
def test_rows_are_plain_and_their_offsets_give_their_texts(doc, layer):
    rows = to_rows(doc, layer)
    assert rows and json.loads(json.dumps(rows)) == rows
    for row in rows:
        assert list(row) == columns(layer)
        for name in (name for name in row if row.get(f"{name}_start") is not None):
            assert doc.text[row[f"{name}_start"] : row[f"{name}_end"]] == row[name]


def test_values(doc):
    relations = pick(to_rows(doc, "compound_relations"), "subtype", "role1", "connectives", "marking")
    assert relations == [("parallel", None, "", "none"), ("cause", "cause", "所以", "partial")]
    assert pick(to_rows(doc, "causes"), "effect", "cue", "score") == [("所以女儿笑了", "所以", 0.9)]
    assert pick(to_rows(doc, "missing_topics"), "completed") == [("一辆车是红色的",)]
    assert pick(to_rows(doc, "topic_chains"), "position", "clause") == [
        (0, "昨天老王买了一辆车"),
        (1, "是红色的"),
    ]
    assert pick(to_rows(doc, "timeline"), "order", "to_previous", "event", "trigger", "date") == [
        (0, None, 2, "考", "2023"),
        (1, "after", 0, "买", "2024-03-04"),
        (2, "after", 1, "笑", None),
    ]


def test_a_document_is_known_by_its_id_or_its_index(make_doc):
    docs = (make_doc(text="起风了", clauses=[[0, 3]], **extra) for extra in ({"id": "a7"}, {}))
    assert pick(to_rows(docs, "clauses"), "doc_id") == [("a7",), (1,)]


def test_bad_input(make_doc):
    doc = make_doc(text="起风了", frames=[])
    assert to_rows(doc, "frames") == []
    with pytest.raises(ValueError, match="has no timeline: event_timeline has not run"):
        to_rows(doc, "timeline")
    with pytest.raises(ValueError, match="choose from clauses"):
        to_rows(doc, "topics")
    with pytest.raises(TypeError, match="not str"):
        to_rows(["起风了"], "frames")


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@A1", "\tx", "\rx", " =1", "＝1", "'=1", "007", "1" * 18, "1E5", "3-5", "1.10"],
)
def test_guarded_cells(text):
    assert csv_cell(text) == f"'{text}"


def test_other_cells_are_unchanged():
    assert list(map(csv_cell, ["雨", "'tis", "2024-03", 0, 1.0, None])) == [
        "雨",
        "'tis",
        "2024-03",
        "0",
        "1.0",
        "",
    ]


def test_a_cell_too_long_for_excel_stays_whole():
    assert csv_cell("雨😀" * 20_000) == "雨😀" * 20_000


@given(st.lists(st.text("'=+-@\t\r\n 01雨,\""), min_size=2))
def test_cells_survive_a_csv_file_and_none_is_a_formula(texts):
    file = io.StringIO(newline="")
    csv.writer(file).writerow(map(csv_cell, texts))
    [cells] = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert list(map(read_cell, cells)) == texts
