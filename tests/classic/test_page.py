import pytest
from typer.testing import CliRunner

from spacy_discourse.evaluation.papers.__main__ import app
from spacy_discourse.evaluation.papers.comparison import ACCURACY, Column, Comparison, Item


def test_verdicts_follow_the_paired_interval():
    items = [Item(str(i), "a" if i % 2 else "b") for i in range(40)]
    right = [item.label for item in items]
    scored = Comparison(items, {"all": right, "most": ["a", *right[1:]], "half": ["a"] * 40})
    pairs = ("all", "half"), ("half", "all"), ("all", "most"), ("all", "all")
    verdicts = [scored.finding("", *pair, ACCURACY)[3] for pair in pairs]
    assert verdicts == ["**holds**", "**reversed**", "ahead, but within noise", "not seen"]
    assert scored.value("half", Column("", "F1", ["a"])) == pytest.approx(2 / 3)
    assert "| all | **100.0** (100.0–100.0) | – |" in scored.table(ACCURACY, Column("", "F1", subset="none"))


def test_the_command_trains_and_writes_the_page(host, configs, data, tmp_path):
    options = [
        "--configs",
        configs,
        "--work",
        tmp_path,
        "--only",
        "event_timeline",
        "--only",
        "missing_topic",
    ]
    result = CliRunner().invoke(app, list(map(str, [data, tmp_path, tmp_path / "page.md", *options])))
    assert result.exit_code == 0, result.output
    page = (tmp_path / "page.md").read_text("utf-8")
    assert page.count("| Default model | **") == 2
    assert "| Rule propagation | **" in page and "| Negation rules help | Object F1 |" in page
    assert (tmp_path / "missing_topic/missing_topic/method.msgpack").is_file()
