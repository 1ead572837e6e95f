"""A document's date, as people write it."""

import re
import unicodedata
from datetime import date

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号號]?|(\d\d)(\d\d))(?:(?:[T\s]\s*|(?<=[日号號]))\d\d?[:时点].*)?"
)


def read_date(value: object) -> date | None:
    """Accepts a date, a datetime, a string with the year first, or nothing."""
    if value is None or value != value:  # pandas marks a missing date with NaN or NaT
        return None
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    if not isinstance(value, str):
        raise TypeError(
            f"A document date is a string, a date, a datetime or None, not {type(value).__name__}."
        )
    if not value.strip():
        return None
    match = _YEAR_FIRST.fullmatch(unicodedata.normalize("NFKC", value).strip())
    if not match:
        raise ValueError(f"Cannot read the date {value!r}: write its year, month and day, as in 2024-03-05.")
    try:
        return date(*(int(part) for part in match.groups() if part))
    except ValueError as error:
        raise ValueError(f"The date {value!r} does not exist: {error}.") from None
