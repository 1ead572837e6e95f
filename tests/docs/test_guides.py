"""The manual's examples are real.

A guide's `bash` and `python` blocks run in order in an empty folder, and a `text` block is what the block
before it prints. With REFRESH_DOCS=1 these and the doctests' outputs are rewritten, as new weights may need.
"""

import doctest
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
REFRESH = bool(os.environ.get("REFRESH_DOCS"))
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_guide(name, capsys):
    guide, names, printed = ROOT / "docs/guides" / name, {}, ""

    def run(block):
        nonlocal printed
        kind, code = block.groups()
        if kind == "text":
            return f"```text\n{printed.strip(chr(10))}\n```"
        if kind == "python":
            exec(code, names)
            printed = capsys.readouterr().out
        else:
            printed = run_program("bash", "-ec", code)
        return block[0]

    written = guide.read_text(encoding="utf-8")
    real = BLOCK.sub(run, written)
    if REFRESH:
        guide.write_text(real, encoding="utf-8")
    else:
        assert written == real
    return names


def run_program(*command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"PATH": path})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_guide_to_news(capsys):
    names = run_guide("news-timeline.md", capsys)
    assert set(names["causes"]["id"]) == {"flood", "plant"}
    assert {"2024-07-01", "2024-07-10"} <= set(names["dated"]["date"])


def test_guide_to_essays(capsys):
    counts = run_guide("essay-counts.md", capsys)["counts"]
    assert counts["full"].tolist() == [2, 2, 0]


def test_guide_to_retraining(capsys):
    assert run_guide("retrain.md", capsys)["relation"].subtype == "contrast"
    [wheel] = Path("wheels").glob("zh_school-*.whl")
    with zipfile.ZipFile(wheel) as files:
        files.extractall()
    doc = "spacy.load('zh_school')('虽然累，但是他很高兴。')"
    script = f"import spacy; print({doc}._.compound_relations[0].subtype)"
    assert run_program(sys.executable, "-c", script) == "contrast\n"


class Refresher(doctest.DocTestRunner):
    """Collects the outputs that differ. An exception is still reported."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.changes = []

    def report_failure(self, out, test, example, got):
        first = example.lineno + example.source.count("\n")
        lines = [" " * example.indent + (line or "<BLANKLINE>") for line in got.splitlines()]
        self.changes.append((slice(first, first + example.want.count("\n")), lines))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_doctests(page):
    # A closing fence ends the expected output, as an empty line does.
    text = re.sub(r"^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    runner = (Refresher if REFRESH else doctest.DocTestRunner)(verbose=False, optionflags=doctest.ELLIPSIS)
    report = []
    assert runner.run(examples, out=report.append).attempted
    assert not report, "".join(report)
    if REFRESH:
        lines = page.read_text(encoding="utf-8").split("\n")
        for place, output in reversed(runner.changes):
            lines[place] = output
        page.write_text("\n".join(lines), encoding="utf-8")
