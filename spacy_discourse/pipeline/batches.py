"""How many Docs a component takes at a time."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..results.extensions import text_of

# A batch's vectors are kept until every component has seen it, at 2 KB or more a character.
_CHARACTERS = 3000


def small_batches(docs: Iterable[Doc], most: int) -> Iterator[list[Doc]]:
    """No Doc is drawn ahead of its batch, or the component before would drop this batch's vectors."""
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        batch.append(doc)
        size += len(text_of(doc))
        if size >= _CHARACTERS or len(batch) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
