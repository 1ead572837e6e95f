"""Pipelines in processes of their own, pinned to cores, and timed in turns."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNNER = str(Path(__file__).with_name("run_one.py"))
ROUNDS = 3


def pinned(cores: int, *command: str) -> list[str]:
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    return ["taskset", "-c", chosen, sys.executable, *command]


class Runner:
    """`start` is the seconds to its first result, and `peak` the most megabytes that it has held."""

    def __init__(self, pipeline: str, cores: int = 1, preload: str = "") -> None:
        self._process = subprocess.Popen(
            pinned(cores, RUNNER, pipeline),
            env={**os.environ, "LD_PRELOAD": preload},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.start = json.loads(self._process.stdout.readline())["start"]

    def rate(self, interface: str, texts: list[str]) -> float:
        print(json.dumps([interface, texts]), file=self._process.stdin, flush=True)
        result = json.loads(self._process.stdout.readline())
        self.peak = result["peak"]
        return result["rate"]

    def __del__(self) -> None:
        self._process.communicate()


def command_line_rate(texts: list[str], cores: int = 1) -> float:
    """Start-up included."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        script = "from spacy_discourse.cli import app; app()"
        start = time.perf_counter()
        command = pinned(cores, "-c", script, "analyze", str(path), "--format", "jsonl")
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return sum(map(len, texts)) / (time.perf_counter() - start)


def medians(measures: Iterable[Callable[[], float]]) -> list[float]:
    """The measures take turns, so that a busy spell of the machine slows them alike."""
    measures = list(measures)
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [median(column) for column in zip(*rounds, strict=True)]


def race(runners: Iterable[Runner], interface: str, texts: list[str]) -> list[float]:
    return medians(partial(runner.rate, interface, texts) for runner in runners)
