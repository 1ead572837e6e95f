"""A document's date, as people write it."""

import re
import unicodedata
from datetime import date

_DAY = (
    r"(\d{4})(?:\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号號]?|(\d\d)(\d\d)(?:\.0|T?\d{4}(?:\d\d)?Z?)?)"
)
_WEEKDAY = r"\s*\(?(?:星期|周|週)[一二三四五六日天]\)?"
_CLOCK = r"(?:[T\s]|(?<!\d))\s*\d\d?[:时時点點].*|\s*(?:[上中下]午|凌晨|早上|晚上).*"
_YEAR_FIRST = re.compile(f"{_DAY}(?:{_WEEKDAY})?(?:{_CLOCK})?")
# How pandas, R and databases write a missing value.
_MISSING = {"", "none", "nan", "nat", "<na>", "na", "n/a", "null"}


def read_date(value: object) -> date | None:
    """Accepts a date, a datetime, a string with the year first, or nothing."""
    if str(value).strip().lower() in _MISSING:
        return None
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    if not isinstance(value, str):
        raise TypeError(
            f"A document date is a string, a date, a datetime or None, not {type(value).__name__}."
        )
    match = _YEAR_FIRST.fullmatch(unicodedata.normalize("NFKC", value).strip())
    if not match:
        raise ValueError(f"Cannot read the date {value!r}: write its year, month and day, as in 2024-03-05.")
    try:
        return date(*(int(part) for part in match.groups() if part))
    except ValueError as error:
        raise ValueError(f"The date {value!r} does not exist: {error}.") from None
