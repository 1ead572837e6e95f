"""From documents to their output."""

from collections.abc import Iterable

from ..results.extensions import store
from .dated import dated_doc
from .formats import format_document
from .items import Document, Item, Outcome, Problem
from .model import load_model
from .options import Options


def analyse_batch(options: Options, batch: Iterable[tuple[int, Item]]) -> list[Outcome]:
    """Items come with their number in the job."""
    return [item if isinstance(item, Problem) else _analyse(options, number, item) for number, item in batch]


def _analyse(options: Options, number: int, document: Document) -> Outcome:
    nlp = load_model(options.lang, options.size, options.model)
    try:
        doc = dated_doc(nlp, (document.text, document.date))
        store(doc, id=document.id, offset=document.offset)
        return format_document(nlp(doc), number, options).encode()
    except Exception as error:  # One document must not end a corpus.
        return Problem(document.place, f"the analysis failed ({type(error).__name__}: {error}).")
