"""The Docs that a user hands in."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc


def each_doc(docs: Doc | Iterable[Doc]) -> Iterator[Doc]:
    several = isinstance(docs, Iterable) and not isinstance(docs, Doc | str | dict)
    for doc in docs if several else [docs]:
        if not isinstance(doc, Doc):
            raise TypeError(f"Expected a Doc such as nlp(text), or several, not {type(doc).__name__}.")
        yield doc
