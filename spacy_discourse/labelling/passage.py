"""A passage as a labeller sees it, and the search for the words that labels quote."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..text.segment import segment


class NotationError(ValueError):
    """Labels that cannot be read, or that break a rule."""


class Passage:
    def __init__(self, record: dict[str, Any]) -> None:
        self.record = record
        self.text: str = record["text"]
        self.clauses, self.sentences = segment(self.text)

    def sheet(self) -> str:
        """Numbered clauses; a blank line starts each sentence."""
        record = self.record
        lines = [
            f"# {record['id']} layers={record['layers']} {record['meta']['genre']} date={record['date']}"
        ]
        starts = [0, *(start for start, _ in self.clauses[1:]), len(self.text)]
        for sentence in self.sentences:
            lines += [f"{i + 1} {self.text[starts[i] : starts[i + 1]]}".replace("\n", "¶") for i in sentence]
            lines.append("")
        return "\n".join(lines)

    def occurrences(self, word: str, clauses: Iterable[int]) -> Iterator[list[int]]:
        pattern = re.compile(re.escape(word).replace("_", r"[_\s]"))
        for clause in clauses:
            yield from (list(match.span()) for match in pattern.finditer(self.text, *self.clauses[clause]))

    def find(self, quote: str, clause: int) -> list[int]:
        """`word` is its first occurrence in the clause, and `word^2` its second."""
        word, _, ordinal = quote.partition("^")
        found = list(self.occurrences(word, [clause]))
        index = int(ordinal) - 1 if ordinal.isdigit() else 0
        if not word or index >= len(found):
            raise NotationError(f"{quote} is not in clause {clause + 1}")
        return found[index]

    def span(self, clauses: range) -> list[int]:
        return [self.clauses[clauses[0]][0], self.clauses[clauses[-1]][1]]
