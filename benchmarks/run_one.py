"""Load one pipeline, then time a pass for each line of input: JSON with an interface and a list of texts."""

import json
import os
import resource
import sys
import time
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any


class BertOnPairs:
    """The usual way to label one layer: a float BERT reads each pair of neighbouring clauses."""

    def __init__(self, name: str = "google-bert/bert-base-chinese") -> None:
        from transformers import AutoModel, AutoTokenizer

        self.model, self.tokenizer = (
            AutoModel.from_pretrained(name).requires_grad_(False),
            AutoTokenizer.from_pretrained(name),
        )

    def __call__(self, text: str) -> list[Any]:
        from spacy_discourse.text.segment import segment

        clauses = [text[start:end] for start, end in segment(text).clauses]
        return [self.model(**self.tokenizer(*pair, return_tensors="pt")) for pair in pairwise(clauses)]

    def pipe(self, texts: Iterable[str]) -> Iterable[Any]:
        return map(self, texts)


def load(name: str) -> Any:
    if name == "bert":
        return BertOnPairs()
    if name.startswith("zh_core"):
        import spacy

        return spacy.load(name)
    import spacy_discourse

    if name in ("sm", "lg"):
        return spacy_discourse.load(size=name)
    nlp = spacy_discourse.pipeline.loading.blank("zh")
    nlp.add_pipe(name)
    return nlp


def main(name: str) -> None:
    began = time.perf_counter()
    nlp = load(name)
    nlp("昨天下了一场大雨，所以比赛取消了。")
    print(json.dumps({"start": time.perf_counter() - began}), flush=True)
    interfaces: dict[str, Callable[[list[str]], Iterable[Any]]] = {
        "nlp(text)": lambda texts: map(nlp, texts),
        "nlp.pipe": nlp.pipe,
        "n_process": lambda texts: nlp.pipe(texts, n_process=len(os.sched_getaffinity(0)), batch_size=8),
    }
    for interface, texts in map(json.loads, sys.stdin):
        nlp("换一句话。")  # or a single text's vectors would still be there from the last pass
        began = time.perf_counter()
        for _ in interfaces[interface](texts):
            pass
        rate = sum(map(len, texts)) / (time.perf_counter() - began)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(json.dumps({"rate": rate, "peak": peak}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
