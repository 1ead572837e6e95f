"""Records as parsed spaCy examples. Each file is parsed once, and kept on disk."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry

from ..corpora.base import digest
from ..results.extensions import attach, record_view
from ..results.jsonl import read_records
from .host import host_folder, load_host
from .parse import Labelled, Parse, is_parsed

Reader = Callable[[Language], Iterable[Example]]


@registry.readers("spacy_discourse.ParsedRecords.v1")
def create_parsed_reader(path: Path, datasets: str, host: str, parses: Path) -> Reader:
    """`datasets` is a pattern of names in the folder `path`, such as `own*`. `parses` is the cache."""

    def read(nlp: Language) -> Iterator[Example]:
        files = sorted(Path(path).glob(f"{datasets}.jsonl"))
        if not files:
            raise FileNotFoundError(f"There is no {datasets}.jsonl in {path}. Convert the corpora first.")
        for file in files:
            records = list(read_records(file))
            if any(record.get("lang", nlp.lang) != nlp.lang for record in records):
                raise ValueError(f"{file} is not in the pipeline's language, {nlp.lang!r}.")
            docs = _parses([record["text"] for record in records], host, Path(parses)).get_docs(nlp.vocab)
            for reference, record in zip(docs, records, strict=True):
                words, spaces = [t.text for t in reference], [bool(t.whitespace_) for t in reference]
                predicted = Doc(nlp.vocab, words=words, spaces=spaces)
                attach(predicted, {"date": record.get("date")})
                attach(reference, record)
                yield Example(predicted, reference)

    return read


def labelled(examples: Iterable[Example]) -> list[Labelled]:
    found = []
    for example in examples:
        if not is_parsed(example.reference):
            raise ValueError(
                "A paper's method learns from tagged and parsed references. Read them with "
                "spacy_discourse.ParsedRecords.v1, as the files in configs/papers do."
            )
        found.append(Labelled(Parse(example.reference), record_view(example.reference)))
    return found


def _parses(texts: list[str], host: str, folder: Path) -> DocBin:
    meta = (host_folder(host) / "meta.json").read_text("utf-8")
    file = folder / f"{digest(repr([meta, texts]))}.spacy"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        DocBin(docs=load_host(host).pipe(texts, batch_size=32)).to_disk(unfinished)
        unfinished.replace(file)
    return DocBin().from_disk(file)
