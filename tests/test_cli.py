import csv
import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_discourse
from spacy_discourse.cli import app
from spacy_discourse.jobs import analysis, workers
from spacy_discourse.jobs.model import load_model
from spacy_discourse.models.weights import weights_folder

TEXT = "昨天下了大雨，所以比赛取消了。"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("a.txt", TEXT)


@pytest.fixture
def nlp():
    return load_model(None, "sm", None)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(app, ["analyze", *arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def records(*arguments, **settings):
    return [
        json.loads(line)
        for line in run(*arguments, "--format", "jsonl", **settings).stdout_bytes.splitlines()
    ]


def table(*arguments):
    output = run(*arguments, "--format", "csv").stdout_bytes
    assert output.startswith(b"\xef\xbb\xbfdoc_id,")
    return list(csv.DictReader(io.StringIO(output.decode("utf-8-sig"), newline="")))


def test_version():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"spacy-discourse {spacy_discourse.__version__}\n"


def test_a_file_gives_the_librarys_record(nlp):
    [doc] = spacy_discourse.pipe_dated(nlp, [(TEXT, "2024-03-05")])
    assert records("-", "--date", "2024/3/5", stdin=TEXT) == [spacy_discourse.to_dict(doc)]
    assert records("a.txt", "--date", "2024/3/5") == [{**spacy_discourse.to_dict(doc), "id": "a.txt"}]


def test_text_is_the_default():
    assert run("a.txt").stdout.startswith("==> a.txt <==\n")
    assert "所以比赛取消了" in run("-", stdin=TEXT).stdout
    assert run("a.txt", "--labels", "zh").stdout != run("a.txt").stdout


def test_html_is_one_page():
    write("<b>.txt", "<script>雨停了。")
    page = run("a.txt", "<b>.txt", "--format", "html").stdout
    assert (page.count("<!DOCTYPE"), page.count("<article"), page.count("<script")) == (1, 2, 0)
    assert page.endswith("</html>\n")


def test_csv_has_ids_dates_and_no_formulas():
    write("news.csv", f"ID;正文;日期\n=1+1;{TEXT};2024年3月5日\nb;{TEXT};\n")
    rows = table("news.csv", "--layer", "times", "--date", "2020-01-01")
    assert [(row["doc_id"], row["value"]) for row in rows] == [("'=1+1", "2024-03-04"), ("b", "2019-12-31")]


def test_folders_and_globs_are_sorted():
    for name in ("d/b.txt", "d/a/z.txt.gz", "d/.hidden", "d/[c].txt"):
        write(name, "雨停了。")
    expected = [Path(name) for name in ("d/[c].txt", "d/a/z.txt.gz", "d/b.txt")]
    assert [Path(record["id"]) for record in records("d")] == expected
    assert [Path(record["id"]) for record in records("d/**/*.gz", "d/[c].txt")] == expected[1::-1]


def test_workers_keep_order_and_results(monkeypatch):
    monkeypatch.setattr(workers, "_BATCH_CHARACTERS", 1)
    write("in.jsonl", "".join(json.dumps({"id": 20 - i, "text": TEXT * (i % 4)}) + "\n" for i in range(20)))
    together = records("in.jsonl", "--processes", "2")
    assert [record["id"] for record in together] == list(range(20, 0, -1))
    assert together == records("in.jsonl", "--processes", "1")


def test_a_small_job_starts_no_workers(monkeypatch):
    monkeypatch.setattr(workers, "_BATCH_CHARACTERS", 10)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", None)
    assert len(records("a.txt", "a.txt", "a.txt")) == 3


def test_faults_are_placed_and_the_rest_go_on(monkeypatch):
    format_document = analysis.format_document
    monkeypatch.setattr(
        analysis, "format_document", lambda doc, *rest: 1 / len(doc) and format_document(doc, *rest)
    )
    write("in.jsonl", '{"text": "雨"}\n{"text": 1}\n{"text": ""}\n')
    write("b.pdf", "%PDF-1.7\n")
    result = run("in.jsonl", "b.pdf", "a.txt", "--format", "jsonl", status=1)
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["in.jsonl#1", "a.txt"]
    places = [line.split(":")[0] for line in result.stderr.splitlines()]
    assert places == ["in.jsonl, line 2", "in.jsonl, line 3", "b.pdf", "3 records or files were left out."]


def test_a_long_text_is_split_and_its_output_reads_back(nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 40)
    book = f"{TEXT}\r\n" * 5
    write("book.txt", book)
    parts = records("book.txt")
    assert [(part["id"], part["offset"]) for part in parts] == [
        ("book.txt", offset) for offset in (0, 34, 68)
    ]
    assert "".join(part["text"] for part in parts) == book
    rows = table("book.txt", "--layer", "clauses")
    assert [book[int(row["clause_start"]) : int(row["clause_end"])] for row in rows] == [
        row["clause"] for row in rows
    ]
    assert len({row["clause_start"] for row in rows}) == 10
    run("book.txt", "-o", "out.jsonl")
    assert records("out.jsonl") == parts


def test_the_output_is_neither_overwritten_nor_read():
    run(".", "-o", "out.jsonl")
    first = Path("out.jsonl").read_bytes()
    assert "out.jsonl exists" in run(".", "-o", "out.jsonl", status=2).stderr
    assert (
        "both an input and the output" in run("out.jsonl", "-o", "out.jsonl", "--overwrite", status=2).stderr
    )
    run(".", "-o", "out.jsonl", "--overwrite")
    assert Path("out.jsonl").read_bytes() == first and first.count(b"\n") == 1


@pytest.mark.parametrize(
    "name, content",
    [("a.csv", f"text\n{TEXT}\n"), ("a.jsonl", '{"text": "好"}\n' * 1500)],
    ids=["csv", "jsonl"],
)
def test_a_mistyped_column_leaves_the_earlier_output(name, content):
    write(name, content)
    write("out.jsonl", "earlier results")
    message = run(name, "--text-column", "txet", "-o", "out.jsonl", "--overwrite", status=2).stderr
    assert "txet" in message and "out.jsonl is left as it was" in message
    assert Path("out.jsonl").read_text() == "earlier results"


def test_a_bad_first_record_does_not_stop_an_overwrite():
    write("a.jsonl", f'not JSON\n{{"text": "{TEXT}"}}\n')
    write("out.jsonl", "earlier results")
    assert "line 1" in run("a.jsonl", "-o", "out.jsonl", "--overwrite", status=1).stderr
    assert json.loads(Path("out.jsonl").read_bytes())["text"] == TEXT


def test_redirected_output_is_utf_8_in_any_locale_and_is_not_read():
    with open("out.jsonl", "wb") as output:
        environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
        command = [sys.executable, "-m", "spacy_discourse.cli", "analyze", ".", "--format", "jsonl"]
        subprocess.run(command, stdout=output, env=environment, check=True)
    assert Path("out.jsonl").read_bytes() == run("./a.txt", "--format", "jsonl").stdout_bytes


def test_other_models(nlp):
    nlp.to_disk("saved")
    assert records("a.txt", "--model", "saved") == records("a.txt")
    assert records("a.txt", "--model", str(weights_folder("sm"))) == records("a.txt")
    assert "its language is zh" in run("a.txt", "--model", "saved", "--lang", "en", status=2).stderr
    [record] = records("-", "--lang", "en", stdin="It rained. We left the café’s garden.".encode("cp1252"))
    assert (record["lang"], record["text"]) == ("en", "It rained. We left the café’s garden.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt b.txt", "b.txt: no such file"),
        ("a.txt --date 05/03/2024", "--date: Cannot read"),
        ("a.txt --encoding base64", "--encoding: 'base64' is unknown"),
        ("a.txt --format csv", "needs a --layer"),
        ("a.txt --layer causes -o a.xlsx", "no .xlsx output"),
        ("a.txt --layer cause", "no layer 'cause'"),
        ("a.txt --layer frames --format html", "--layer chooses"),
        ("a.txt --layer frames --lang en", "makes no frames"),
        ("a.txt --size lg --lang en", "only Chinese"),
        ("a.txt --size sm --model m", "not both"),
        ("a.txt --model no_such_model", "not a saved pipeline"),
        ("a.txt --text-column body", "--input-format"),
        ("a.txt --resume", "--output"),
        ("- --resume -o out", "standard input is not one"),
        ("a.txt -o .", "is a folder"),
        ("a.txt -o a.txt/out", "a.txt: "),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    result = run(*arguments.split(), status=2)
    assert cause in result.stderr and result.stderr.count("\n") == 1 and not result.stdout
