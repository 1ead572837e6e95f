"""Calendar periods and their ISO 8601 values."""

import re
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple


class Grain(IntEnum):
    """Coarsest first."""

    YEAR = 0
    HALF = 1
    QUARTER = 2
    MONTH = 3
    WEEK = 4
    DAY = 5
    MINUTE = 6


MONTHS = {Grain.YEAR: 12, Grain.HALF: 6, Grain.QUARTER: 3, Grain.MONTH: 1}
_LENGTHS = {Grain.WEEK: timedelta(weeks=1), Grain.DAY: timedelta(days=1), Grain.MINUTE: timedelta(minutes=1)}
_VALUE = re.compile(
    r"(\d{4})(?:-(?:H(\d)|Q(\d)|W(\d\d)|(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d))?)?))?",
    re.ASCII,
)


class Period(NamedTuple):
    """One year, month, day and so on, or with `until` a range. Impossible ones raise ValueError."""

    start: datetime
    grain: Grain
    until: "Period | None" = None

    @classmethod
    def year(cls, number: int) -> "Period":
        return cls(datetime(number, 1, 1), Grain.YEAR)

    @classmethod
    def day(cls, year: int, month: int, day: int) -> "Period":
        return cls(datetime(year, month, day), Grain.DAY)

    @property
    def last(self) -> "Period":
        return self.until or self

    @property
    def value(self) -> str:
        if self.until:
            return f"{self._replace(until=None).value}/{self.until.value}"
        stamp = self.start.isoformat()
        if self.grain == Grain.WEEK:
            year, week, _ = self.start.isocalendar()
            return f"{year:04}-W{week:02}"
        if self.grain in (Grain.HALF, Grain.QUARTER):
            return f"{stamp[:4]}-{self.grain.name[0]}{(self.start.month - 1) // MONTHS[self.grain] + 1}"
        return stamp[: {Grain.YEAR: 4, Grain.MONTH: 7, Grain.DAY: 10, Grain.MINUTE: 16}[self.grain]]

    @property
    def end(self) -> datetime:
        try:
            return self.last.shift(1).start
        except ValueError:
            return datetime.max

    def through(self, other: "Period") -> "Period":
        if other.end <= self.start:
            raise ValueError("the range ends before it starts")
        first = self._replace(until=None)
        return first if first == other.last else first._replace(until=other.last)

    def shift(self, steps: int) -> "Period":
        """The period `steps` of its own grain later."""
        try:
            if self.grain in MONTHS:
                year, month = divmod(
                    self.start.year * 12 + self.start.month - 1 + steps * MONTHS[self.grain], 12
                )
                return Period(datetime(year, month + 1, 1), self.grain)
            return Period(self.start + steps * _LENGTHS[self.grain], self.grain)
        except OverflowError:
            raise ValueError("the date is out of range") from None

    def at(self, grain: Grain) -> "Period":
        """The period of that grain in which this one starts."""
        start = self.start
        if grain in MONTHS:
            return Period(datetime(start.year, start.month - (start.month - 1) % MONTHS[grain], 1), grain)
        if grain == Grain.MINUTE:
            return Period(start, grain)
        day = datetime(start.year, start.month, start.day)
        return Period(day - timedelta(day.weekday()) if grain == Grain.WEEK else day, grain)

    def nth(self, grain: Grain, number: int) -> "Period":
        """Its month, day or other part of that number, counted from 1."""
        part = self.at(grain).shift(number - 1)
        if not self.start <= part.start < self.end:
            raise ValueError(f"{self.value} has no {grain.name.lower()} {number}")
        return part

    def years_later(self, years: int) -> "Period":
        start = self.start.replace(year=self.start.year + years)
        moved = Period(start, self.grain).at(self.grain)
        return moved.through(self.until.years_later(years)) if self.until else moved


def bounds(value: str) -> tuple[datetime, datetime]:
    """When a time value starts (inclusive) and ends (exclusive)."""
    first, slash, last = value.partition("/")
    try:
        period = _parse(first).through(_parse(last)) if slash else _parse(first)
    except ValueError as error:
        raise ValueError(f"Bad time value {value!r}: {error}.") from None
    return period.start, period.end


def _parse(value: str) -> Period:
    match = _VALUE.fullmatch(value)
    if not match:
        raise ValueError(
            "write 2024, 2024-H1, 2024-Q1, 2024-03, 2024-W10, 2024-03-05, 2024-03-05T07:00 or a/b"
        )
    year, half, quarter, week, month, day, hour, _ = match.groups()
    if week:
        return Period(datetime.fromisocalendar(int(year), int(week), 1), Grain.WEEK)
    if day:
        return Period(datetime.fromisoformat(value), Grain.MINUTE if hour else Grain.DAY)
    for grain, number in (Grain.HALF, half), (Grain.QUARTER, quarter), (Grain.MONTH, month):
        if number:
            return Period.year(int(year)).nth(grain, int(number))
    return Period.year(int(year))
