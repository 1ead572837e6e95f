"""Characters per second on one core, beside spaCy's small Chinese pipeline."""

import platform
import re
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

import spacy

from ..pipeline.loading import build_pipeline
from .figures import Figures

REFERENCE = "zh_core_web_sm"
_CHARACTERS = 15_000


def measure_speed(texts: Sequence[str], weights: Sequence[str]) -> Figures:
    before = accumulate(map(len, texts), initial=0)
    sample = [text for text, done in zip(texts, before, strict=False) if done < _CHARACTERS]
    names = [REFERENCE, *weights] if spacy.util.is_package(REFERENCE) else weights
    # In a worker process the encoder takes one thread.
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        speeds = {name: worker.submit(_characters_per_second, name, sample).result() for name in names}
    size = {"characters": sum(map(len, sample)), "passages": len(sample)}
    return {**size, "processor": processor_name(), "characters_per_second": speeds}


def _characters_per_second(name: str, texts: list[str]) -> float:
    from threadpoolctl import threadpool_limits

    nlp = spacy.load(name) if name == REFERENCE else build_pipeline("zh", name)
    nlp("昨天下了一场大雨，比赛只好改期。")  # Keeps the first call's set-up out of the timing.
    with threadpool_limits(1):
        start = time.process_time()
        for _ in nlp.pipe(texts):
            pass
        return sum(map(len, texts)) / (time.process_time() - start)


def processor_name() -> str:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    return named[1] if named else platform.machine()
