"""Records from JSONL files, as spaCy examples. The stock reader would drop the labels on `doc._`."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..pipeline.loading import blank
from ..results.extensions import attach
from ..results.jsonl import jsonl_files, read_records


@registry.readers("spacy_discourse.Records.v1")
def create_reader(
    path: Path, extra: Path | None = None, repeats: dict | None = None
) -> Callable[[Language], Iterator[Example]]:
    """`path` and `extra` are files or folders. `repeats` says, by stem, how often an epoch holds a file."""

    def read(nlp: Language) -> Iterator[Example]:
        for file in (file for place in (path, extra) if place for file in jsonl_files(Path(place))):
            if count := (repeats or {}).get(file.stem, 1):
                yield from _examples(file, file.stat().st_mtime_ns, nlp) * count

    return read


@cache
def _examples(file: Path, modified: int, nlp: Language) -> list[Example]:
    """Cached: `spacy train` reads each corpus several times, and the trainer knows a Doc by identity."""
    examples = []
    for record in read_records(file):
        lang = record.get("lang", nlp.lang)
        predicted = (nlp if lang == nlp.lang else _other_language(lang)).make_doc(record["text"])
        reference = predicted.copy()
        attach(predicted, {"date": record.get("date")})
        attach(reference, record)
        examples.append(Example(predicted, reference))
    return examples


_other_language = cache(blank)
