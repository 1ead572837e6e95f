"""Records from JSONL files, as spaCy examples. The stock reader would drop the labels on `doc._`."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..pipeline.loading import blank
from ..results.extensions import attach
from ..results.jsonl import jsonl_files, read_records


@registry.readers("spacy_discourse.Records.v1")
def create_reader(path: Path, repeats: dict | None = None) -> Callable[[Language], Iterator[Example]]:
    """`repeats` says, by stem, how often an epoch holds a file. With a fraction, each epoch draws anew."""
    random = Random(0)

    def read(nlp: Language) -> Iterator[Example]:
        for file in jsonl_files(Path(path)):
            if share := (repeats or {}).get(file.stem, 1):
                examples = _examples(file, file.stat().st_mtime_ns, nlp)
                yield from examples * int(share)
                yield from random.sample(examples, round(share % 1 * len(examples)))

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
