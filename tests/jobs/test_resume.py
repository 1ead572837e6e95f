"""Interruptions, in real processes."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from spacy_discourse.jobs.items import JobError
from spacy_discourse.jobs.options import Options
from spacy_discourse.jobs.run import run_job

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

JSONL = Options(format="jsonl")
# Small batches and a checkpoint after each, so that a short job has many places to stop.
PROGRAM = """
from spacy_discourse import cli
from spacy_discourse.jobs import output, workers
output._SECONDS_BETWEEN_CHECKPOINTS, workers._BATCH_CHARACTERS = 0, 200
{}
cli.app()
"""


def start(*arguments, before=""):
    command = [
        sys.executable,
        "-c",
        PROGRAM.format(before),
        "analyze",
        *map(str, arguments),
        "--format",
        "jsonl",
    ]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A file whose third record is bad, and its uninterrupted output."""
    folder = tmp_path_factory.mktemp("corpus")
    texts = [None if day == 2 else f"雨下了{day}天，河水涨了，所以渡船停了。" for day in range(100)]
    (folder / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    assert run_job([str(folder / "in.jsonl")], JSONL, folder / "out.jsonl", processes=1) == 1
    return str(folder / "in.jsonl"), (folder / "out.jsonl").read_bytes()


def test_resume_after_kill(corpus, tmp_path):
    source, expected = corpus
    out = tmp_path / "out.jsonl"
    process = start(source, "-o", out, "--processes", 2)
    while process.poll() is None and not (out.exists() and out.stat().st_size > len(expected) / 8):
        time.sleep(0.002)
    process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(JobError, match="Another run is writing"):
            run_job([source], JSONL, out, resume=True)
    finally:
        process.kill()
    process.communicate(timeout=20)  # The pipes close only when the workers have gone too.
    assert out.stat().st_size < len(expected)
    with out.open("ab") as file:
        file.write(b'{"half a rec')
    for _ in range(2):
        assert run_job([source], JSONL, out, resume=True, processes=2) == 1
        assert out.read_bytes() == expected


def test_resume_after_a_full_disk(corpus, tmp_path):
    source, expected = corpus
    out = tmp_path / "out.jsonl.gz"
    process = start(
        source, "-o", out, before="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    )
    errors = process.communicate()[1].decode()
    assert (process.returncode, out.stat().st_size) == (2, 5000)
    assert errors.endswith("continue with --resume.\n") and "Traceback" not in errors
    assert run_job([source], JSONL, out, resume=True) == 1
    assert gzip.decompress(out.read_bytes()) == expected


def test_a_closed_pipe_ends_quietly(corpus):
    source, expected = corpus
    process = start(source, "--processes", 2)
    assert expected.startswith(process.stdout.readline())
    process.stdout.close()
    errors = process.stderr.read().decode()
    assert (process.wait(), errors) == (141, f"{source}, line 3: 'text' must be a string, not null.\n")


def test_a_changed_job_is_not_resumed(tmp_path):
    source, out = tmp_path / "a.txt", tmp_path / "out.jsonl"

    def refusal(options=JSONL):
        before = out.read_bytes()
        with pytest.raises(JobError) as error:
            run_job([str(source)], options, out, resume=True)
        assert out.read_bytes() == before
        return str(error.value)

    source.write_bytes("雨停了。".encode())
    assert run_job([str(source)], JSONL, out, resume=True) == 0
    assert ": --encoding changed" in refusal(Options(format="jsonl", encoding="utf-8"))
    source.write_bytes("雪停了。".encode())
    assert ": the input changed" in refusal()
    source.write_bytes("雨停了。".encode())
    out.write_bytes(out.read_bytes().replace(b"zh", b"en"))
    assert ": the output changed" in refusal()
    os.remove(tmp_path / ".out.jsonl.resume")
    assert "missing or damaged" in refusal()
