"""A long text in parts that end where paragraphs do."""

import re
from collections.abc import Iterable, Iterator

# Far below nlp.max_length, since memory grows with the part.
PART_LENGTH = 100_000

_LINE_END = r"(?:\r\n|\r(?=[^\n])|\n)"
# From the best place to cut to the worst. Each matches up to its last occurrence.
_CUTS = [
    re.compile(rf"(?s).*(?:{cut})")
    for cut in (
        rf"[\n。！？!?.…”」][ \t\u3000]*+{_LINE_END}",
        _LINE_END,
        r"[。！？!?][”’」』）)]*+|\. ",
        r"[，；,; ]",
    )
]


def split_text(text: str, length: int = PART_LENGTH) -> Iterator[tuple[int, str]]:
    """Parts of at most `length` characters, each with its offset. Joined, they are the text.

    A paragraph that is too long is cut after a sentence, or else after a clause, or else anywhere.
    """
    if length < 1:
        raise ValueError(f"A part holds at least one character, not {length}.")
    return split_stream([text], length)


def split_stream(pieces: Iterable[str], length: int) -> Iterator[tuple[int, str]]:
    """`split_text` on a text that arrives in pieces."""
    offset, rest = 0, ""
    for piece in pieces:
        rest, start = rest + piece, 0
        while len(rest) - start > length:
            cuts = (cut.match(rest, start, start + length) for cut in _CUTS)
            end = next((cut.end() for cut in cuts if cut), start + length)
            yield offset + start, rest[start:end]
            start = end
        offset, rest = offset + start, rest[start:]
    yield offset, rest
