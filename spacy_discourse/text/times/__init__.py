"""Chinese time expressions and their ISO 8601 values."""

from .finder import TimeMention, find_times
from .periods import bounds

__all__ = ["TimeMention", "bounds", "find_times"]
