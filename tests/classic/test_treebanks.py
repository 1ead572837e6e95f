"""Samples written for these tests, in the published formats."""

import pytest
from typer.testing import CliRunner

from spacy_discourse.corpora import disrpt, wsj
from spacy_discourse.corpora.treebanks import app
from spacy_discourse.results.jsonl import read_records

FIRST, SECOND = "The café lost power", "Its ovens went cold"
RAW = f".START \n\n{FIRST}.\n{SECOND}.\n"
SPANS = [f"{RAW.index(text)}..{RAW.index(text) + len(text)}" for text in (FIRST, SECOND)]
SENSE = "Contingency.Cause.Result"
PDTB_2 = (
    48,
    ".pipe",
    {0: "Implicit", 9: "so", 11: SENSE, 12: "Temporal", 22: SPANS[0], 24: FIRST, 32: SPANS[1]},
)
PDTB_3 = 34, "", {0: "Implicit", 7: "so", 8: SENSE, 9: "Temporal", 14: SPANS[0], 20: SPANS[1]}
HEADER = "doc unit1_toks unit2_toks unit1_txt unit2_txt s1_toks s2_toks unit1_sent unit2_sent dir".split()  # noqa: SIM905


def arguments(record, layer="implicit_relations"):
    return [
        (*(record["text"][slice(*r[side])] for side in ("arg1", "arg2")), r["label"]) for r in record[layer]
    ]


@pytest.mark.parametrize(("width", "suffix", "fields"), [PDTB_2, PDTB_3])
def test_pdtb_in_the_papers_split(width, suffix, fields, tmp_path):
    line = "|".join(fields.get(i, "") for i in range(width))
    for name in "wsj_0101", "wsj_0201", "wsj_2001", "wsj_2201", "wsj_2301":
        for path, content in (
            (f"raw/{name[4:6]}/{name}", RAW),
            (f"gold/{name[4:6]}/{name}{suffix}", f"{line}\n"),
        ):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content.encode("latin-1"))
    result = CliRunner().invoke(
        app, ["pdtb", f"{tmp_path}/gold", f"{tmp_path}/raw", "--output", f"{tmp_path}"]
    )
    assert result.exit_code == 0, result.output
    found = {split: list(read_records(tmp_path / split / "pdtb.jsonl")) for split in ("train", "dev", "test")}
    assert [len(records) for records in found.values()] == [2, 1, 1]
    assert found["dev"][0]["text"] == f"{FIRST}. {SECOND}."
    assert arguments(found["dev"][0]) == [(FIRST, SECOND, "Contingency")]
    assert found["dev"][0]["implicit_relations"][0]["inserted"] == "so"

    (tmp_path / "raw/01/wsj_0101").unlink()
    with pytest.raises(ValueError, match="has no text for"):
        list(wsj.read(tmp_path / "gold", tmp_path / "raw"))


def rels(path, last_columns, *rows):
    lines = [[*HEADER, *last_columns]]
    lines += [["d1", "1-3", "4-6", a, b, "1-3", "4-6", a, b, "1<2", *rest] for a, b, *rest in rows]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    return list(disrpt.read(path))


def test_rels_with_relation_types(tmp_path):
    implicit, explicit = rels(
        tmp_path / "zho.pdtb.mine_dev.rels",
        ["rel_type", "orig_label", "label"],
        ("风 停 了 。", "船 <*> 出港 了 。", "implicit", "contingency.cause.result", "causal"),
        ("他 很 累", "但 没 休息", "explicit", "Comparison.Concession", "concession"),
        ("他 是 谁", "我 哥哥", "hypophora", "hypophora", "query"),
    )
    assert arguments(implicit) == [("风停了", "船出港了", "Contingency")]
    assert arguments(explicit, "explicit_relations") == [("他很累", "但没休息", "Comparison")]
    assert (implicit["lang"], implicit["meta"]["split"]) == ("zh", "dev")


def test_older_rels_and_their_faults(tmp_path):
    path, columns = tmp_path / "eng.pdtb.mine_train.rels", ["orig_label", "label"]
    (record,) = rels(path, columns, ('" It snowed .', "We did n't go .", SENSE, "Contingency.Cause"))
    assert arguments(record) == [('" It snowed', "We didn't go", "Contingency")]
    for row, message in [
        (("__ ___", "___", SENSE, SENSE), "underscores"),
        (("a", "b", "elaboration", "elaboration"), "no relation with a PDTB sense"),
        (("a", "b"), "line 2"),
    ]:
        with pytest.raises(ValueError, match=message):
            rels(path, columns, row)
    with pytest.raises(ValueError, match="the name must be"):
        rels(tmp_path / "deu.pdtb.mine_dev.rels", columns)
