"""Chinese time expressions and their ISO 8601 values."""

from .finder import TimeMention, find_times
from .periods import bounds
from .portions import narrow_bounds

__all__ = ["TimeMention", "bounds", "find_times", "narrow_bounds"]
