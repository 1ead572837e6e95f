"""From documents to their output."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..results.extensions import store
from .dated import dated_doc
from .formats import format_document
from .items import Document, Item, Outcome, Problem
from .model import load_model
from .options import Options


def analyse_batch(options: Options, batch: Sequence[tuple[int, Item]]) -> list[Outcome]:
    """Items come with their number in the job."""
    nlp = load_model(options.lang, options.size, options.model)
    docs = nlp.pipe(_doc(nlp, item) for _, item in batch if isinstance(item, Document))
    try:
        return [
            item if isinstance(item, Problem) else format_document(next(docs), number, options).encode()
            for number, item in batch
        ]
    except Exception as error:  # One document must not end a corpus, so each is tried alone.
        if len(batch) == 1:
            return [Problem(batch[0][1].place, f"the analysis failed ({type(error).__name__}: {error}).")]
    return [outcome for entry in batch for outcome in analyse_batch(options, [entry])]


def _doc(nlp: Language, document: Document) -> Doc:
    doc = dated_doc(nlp, (document.text, document.date))
    store(doc, id=document.id, offset=document.offset)
    return doc
