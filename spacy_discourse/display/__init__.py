"""Results for people: text for the terminal, HTML, and rows for tables."""

from . import html, rows, terminal

__all__ = ["html", "rows", "terminal"]
