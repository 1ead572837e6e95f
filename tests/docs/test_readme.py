import re
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_readme_shows_what_the_demo_prints():
    (arguments,) = re.findall(r"spacy-discourse (analyze .*)", (ROOT / "Makefile").read_text())
    command = [sys.executable, "-c", "from spacy_discourse.cli import app; app()", *arguments.split()]
    printed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    (shown,) = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    # Processors round differently, which moves the scores a little and can tip a near tie.
    words = (re.sub(r"[01]\.\d\d", "", output).split() for output in (shown, printed))
    assert SequenceMatcher(None, *words, autojunk=False).ratio() > 0.9


@pytest.mark.parametrize("page", [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")], ids=lambda p: p.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
