"""A model's answers on labelled records, from raw text and on the labelled spans."""

import hashlib
import json
from collections.abc import Callable
from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ..models.tasks import TASKS
from ..models.weights import load_task, weights_folder
from ..pipeline.loading import build_pipeline
from ..results.extensions import to_dict
from ..results.ordering import RELATIONS
from ..results.record import RELATION_LAYERS, Record
from ..text.times import find_times

# Two records of one text. Under GIVEN, each layer's entries answer the labelled ones, in their order.
Answers = dict[str, Record]
RAW, GIVEN, CEC_STYLE = "raw text", "given spans", 'raw text, `triggers="cec"`'

_PACKAGE = Path(__file__).parent.parent
_DECIDES_ANSWERS = ("decoding", "models", "pipeline", "results", "text")


class Model:
    """It is loaded only for records that the cache has no answers for."""

    def __init__(self, weights: str, cache_folder: Path | None = None) -> None:
        folder = weights_folder(weights)
        self.weights, self.cache_folder = weights, cache_folder
        self.languages = load_task(weights, "implicit_relation").trained_on
        self.checksum = _digest([file.read_bytes() for file in sorted(folder.iterdir()) if file.is_file()])
        self._pipeline: Callable[[str], Language] = cache(partial(build_pipeline, weights=weights))

    def answers(self, dataset: str, records: list[Record]) -> list[Answers] | None:
        """None if the model does not read the records' language."""
        if any(record["lang"] not in self.languages for record in records):
            return None
        fresh = (answer(self._pipeline(record["lang"]), record) for record in records)
        if self.cache_folder is None:
            return list(fresh)
        data = _digest([json.dumps(records).encode()])
        path = self.cache_folder / f"{dataset}-{self.checksum}-{data}-{_code_checksum()}.jsonl"
        if not path.exists():
            self.cache_folder.mkdir(parents=True, exist_ok=True)
            srsly.write_jsonl(unfinished := path.with_suffix(".part"), fresh)
            unfinished.replace(path)
        return list(srsly.read_jsonl(path))


def _digest(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


@cache
def _code_checksum() -> str:
    """Rules and decoders change the answers as much as weights do."""
    files = [file for part in _DECIDES_ANSWERS for file in sorted((_PACKAGE / part).rglob("*"))]
    return _digest([file.read_bytes() for file in (*files, Path(__file__)) if file.suffix in (".py", ".tsv")])


def answer(nlp: Language, gold: Record) -> Answers:
    """Only the components that the record has labels for run, and all share one pass of the encoder."""
    names = [name for name in nlp.pipe_names if name in TASKS and gold.keys() & TASKS[name].layers]
    doc = nlp.make_doc(gold["text"])
    doc._.document_date = gold.get("date")
    doc = nlp(doc, disable=[name for name in nlp.pipe_names if name not in names])
    given = {"text": gold["text"]}
    for name in names:
        for layer in TASKS[name].layers:
            if gold.get(layer):
                given[layer] = _ON_GIVEN_SPANS[layer](nlp.get_pipe(name), doc, gold[layer])
    found = {RAW: to_dict(doc), GIVEN: given}
    if gold.get("meta", {}).get("dataset") == "cec":
        found[CEC_STYLE] = _in_cec_style(nlp.get_pipe("event_timeline"), doc)
    return found


def _in_cec_style(component: Any, doc: Doc) -> Record:
    component = copy(component)
    component.triggers = "cec"
    return to_dict(component(doc))


def _relations(component: Any, doc: Doc, relations: list[Record]) -> list[Record]:
    return component.classify_offsets(doc, [[relation["arg1"], relation["arg2"]] for relation in relations])


def _frames(component: Any, doc: Doc, frames: list[Record]) -> list[Record]:
    reading = component.read_around(doc)
    found = component.task.identify(reading, [reading.locate_word(frame["target"]) for frame in frames])
    return [{**entry, "target": frame["target"]} for entry, frame in zip(found, frames, strict=True)]


def _sources(component: Any, doc: Doc, gaps: list[Record]) -> list[Record]:
    """The likeliest source of each clause's topic, given that it lacks one."""
    reading = component.read_around(doc)
    sources, _, _ = component.task.sources(reading)
    clauses = reading.clause_at(np.array([reading.locate_word(gap["clause"])[1] - 1 for gap in gaps]))
    return [{"clause": gap["clause"], "source": sources[c]} for gap, c in zip(gaps, clauses, strict=True)]


def _timeline(component: Any, doc: Doc, timeline: Record) -> Record:
    """`unsolved` holds each scored pair's likeliest label, before the integer program."""
    triggers = [event["trigger"] for event in timeline["events"]]
    reading = component.read_around(doc)
    words, times = list(map(reading.locate_word, triggers)), find_times(reading.text, reading.date)
    unsolved = [
        [block[i], RELATIONS[log_probs[i, j].argmax()], block[j]]
        for block, log_probs, _ in component.task.pair_scores(reading, words, times)
        for i, j in zip(*np.triu_indices(len(block), 1), strict=True)
    ]
    return {**component.order_offsets(doc, triggers), "unsolved": unsolved}


_ON_GIVEN_SPANS: dict[str, Callable[[Any, Doc, Any], Any]] = {
    **dict.fromkeys(RELATION_LAYERS, _relations),
    "frames": _frames,
    "missing_topics": _sources,
    "timeline": _timeline,
}
