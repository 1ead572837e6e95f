"""Everything besides the inputs that decides a job's output."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """The fields are named after the command's options."""

    format: str = "text"
    layer: str | None = None
    labels: str = "en"
    lang: str | None = None
    size: str = "sm"
    model: str | None = None
    date: datetime.date | None = None
    input_format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
