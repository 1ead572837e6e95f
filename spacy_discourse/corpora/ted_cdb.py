"""TED-CDB: Chinese talks with PDTB relations, in the DISRPT 2025 split."""

from collections.abc import Iterator
from pathlib import Path

from .base import Record, new_record
from .files import find
from .pdtb import layers
from .spacing import BLANK_LINE_OR_HEADING, Respaced

REPOSITORY = "wanqiulong0923+TED-CDB"
_SPLITS = {
    **dict.fromkeys(["17_w", "23_w", "34_w", "65_w", "105", "88", "token1971", "token2150"], "dev"),
    **dict.fromkeys(["038_w", "33_w", "5", "7", "78", "98", "token2009", "token837"], "test"),
}


def read(root: Path) -> Iterator[Record]:
    repository = root / REPOSITORY
    # One file's name ends in spaces.
    for path in find(repository, "TED_CDB_Data/raw/tokens/*.txt*"):
        # The offsets count a byte order mark, and CRLF as one character.
        respaced = Respaced(path.read_text("utf-8"), BLANK_LINE_OR_HEADING)
        record = new_record(
            respaced.text,
            corpus="ted-cdb",
            path=path.relative_to(repository).as_posix(),
            split=_SPLITS.get(path.stem, "train"),
            genre="talk",
        )
        annotations = repository / "TED_CDB_Data/Ann/tokens" / path.name
        yield record | layers(annotations.read_text("utf-8-sig"), respaced)
