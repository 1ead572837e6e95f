import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_discourse.corpora.fetch import FetchError, fetch
from spacy_discourse.corpora.manifest import hash_files, read_manifest, write_manifest

FILES = {"故事/白鹅 一.txt": "鹅上了岸。\r\n".encode(), "notes.md": b"A goose.\n"}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.fixture
def run(tmp_path):
    """Fetches from a local repository that holds more than the manifest and has moved past its pin."""
    upstream = tmp_path / "host/mo/geese"

    def git(*arguments):
        settings = ["-c", "user.name=Mo", "-c", "user.email=mo@example.org", "-c", "core.autocrlf=false"]
        return subprocess.check_output(["git", "-C", upstream, *settings, *arguments], text=True).strip()

    write(upstream, FILES | {"unwanted.txt": b"Ducks.\n"})
    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("config", "uploadpack.allowAnySHA1InWant", "true")
    git("add", ".")
    git("commit", "-qm", "Add geese")
    (tmp_path / "sources.tsv").write_text(f"repository\tcommit\nmo/geese\t{git('rev-parse', 'HEAD')}\n")
    write(upstream, {"notes.md": b"Two geese.\n"})
    git("commit", "-qam", "Count again")

    def fetch_with_manifest_of(files):
        write(tmp_path / "copy/mo+geese", files)
        write_manifest(tmp_path / "copy", tmp_path / "corpora.tsv")
        return fetch(tmp_path / "out", tmp_path / "corpora.tsv", (tmp_path / "host").as_uri())

    return fetch_with_manifest_of


def test_fetches_just_the_listed_files_and_then_needs_no_source(run, tmp_path):
    assert run(FILES) == 2
    assert hash_files(tmp_path / "out") == hash_files(tmp_path / "copy")
    assert "notes" not in (tmp_path / "corpora.tsv").read_text()
    shutil.rmtree(tmp_path / "host")
    assert run(FILES) == 0


def test_adds_only_what_is_missing_and_keeps_other_files(run, tmp_path):
    write(tmp_path / "out/mo+geese", {"notes.md": FILES["notes.md"], "mine.txt": b"Mine."})
    assert run(FILES) == 1
    assert (tmp_path / "out/mo+geese/mine.txt").read_bytes() == b"Mine."


def test_a_changed_file_is_reported_and_kept(run, tmp_path):
    write(tmp_path / "out/mo+geese", {"notes.md": b"Edited."})
    with pytest.raises(FetchError, match="notes.md differs.*Move it away"):
        run(FILES)
    assert (tmp_path / "out/mo+geese/notes.md").read_bytes() == b"Edited."


@pytest.mark.parametrize(
    ("files", "message"),
    [({"notes.md": b"A swan.\n"}, "notes.md differs"), ({"swans.txt": b""}, "lacks 1 of")],
)
def test_a_commit_that_does_not_match_writes_nothing(run, tmp_path, files, message):
    with pytest.raises(FetchError, match=message):
        run(FILES | files)
    assert not (tmp_path / "out").exists()


def test_a_missing_repository_is_named(run, tmp_path):
    shutil.rmtree(tmp_path / "host")
    with pytest.raises(FetchError, match="mo/geese at "):
        run(FILES)


def test_a_malformed_manifest_is_refused(tmp_path):
    (tmp_path / "corpora.tsv").write_text("abc\tdef\n")
    with pytest.raises(ValueError, match="line 1"):
        read_manifest(tmp_path / "corpora.tsv")


def test_every_repository_in_the_manifest_is_pinned():
    assets = Path(__file__).parents[2] / "assets"
    pinned = {line.split("\t")[0] for line in (assets / "sources.tsv").read_text("utf-8").splitlines()[1:]}
    assert read_manifest(assets / "corpora.tsv").keys() == pinned
