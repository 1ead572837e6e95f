"""Piping texts with their dates."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


def pipe_dated(nlp: Language, pairs: Iterable[Any], **pipe_kwargs: Any) -> Iterator[Any]:
    """`nlp.pipe` over `(text, date)` pairs. A date is whatever `doc._.document_date` takes, None included.

    With `as_tuples=True` the items are `((text, date), context)`, and the results `(doc, context)`.
    """
    if pipe_kwargs.get("as_tuples"):
        return nlp.pipe(((dated_doc(nlp, pair), context) for pair, context in pairs), **pipe_kwargs)
    return nlp.pipe((dated_doc(nlp, pair) for pair in pairs), **pipe_kwargs)


def dated_doc(nlp: Language, pair: tuple[str, object]) -> Doc:
    # A text of two characters would unpack as a pair.
    is_pair = isinstance(pair, Sized) and not isinstance(pair, str | Doc | Mapping) and len(pair) == 2
    if not is_pair or not isinstance(pair[0], str):
        raise TypeError(f"Expected a pair such as ('昨天下雨了。', '2024-03-05'), not {pair!r:.60}.")
    doc = nlp.make_doc(pair[0])
    doc._.document_date = pair[1]
    return doc
