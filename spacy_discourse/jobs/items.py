"""What passes through a job, and what stops one."""

import datetime
from dataclasses import dataclass


class JobError(ValueError):
    """Something that the user can put right. The message says what."""


@dataclass(frozen=True)
class Document:
    """`offset` is set on the parts of a text that was split: where this part starts in the whole."""

    place: str
    text: str
    id: str | int | float | None = None
    date: datetime.date | None = None
    offset: int | None = None


@dataclass(frozen=True)
class Problem:
    """A record or file that is left out, while the rest go on."""

    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


Item = Document | Problem
# One per item: a document's share of the output, or why it has none.
Outcome = bytes | Problem
