"""How far a job has come, kept in a hidden file beside its output."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from spacy.language import Language

from .. import __version__
from .files import is_regular, shown
from .items import JobError
from .model import model_checksum
from .options import Options


@dataclass
class Checkpoint:
    """The first `items` items gave `problems` problems and the output's first `size` bytes."""

    job: dict[str, str]
    items: int = 0
    problems: int = 0
    size: int = 0
    crc: int = 0
    finished: bool = False

    @classmethod
    def read(cls, output: Path) -> Self:
        try:
            return cls(**json.loads(_path(output).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            raise JobError(
                f"Cannot resume: {_path(output)} is missing or damaged. Start again with --overwrite."
            ) from None

    def write(self, output: Path) -> None:
        """The file is replaced whole or not at all."""
        draft = _path(output).with_suffix(".part")
        with draft.open("w", encoding="ascii") as file:
            json.dump(asdict(self), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(_path(output))


def _path(output: Path) -> Path:
    return output.with_name(f".{output.name}.resume")


def describe_job(files: Iterable[str], options: Options, nlp: Language) -> dict[str, str]:
    """All that decides the output, under the names that a refusal gives."""
    inputs = hashlib.sha256()
    for file in files:
        inputs.update(shown(file).encode() + b"\0")
        if is_regular(file) and os.access(file, os.R_OK):
            with open(file, "rb") as content:
                inputs.update(hashlib.file_digest(content, "sha256").digest())
    return {
        **{f"--{name.replace('_', '-')}": repr(value) for name, value in asdict(options).items()},
        "the input": inputs.hexdigest(),
        "the model": model_checksum(nlp),
        "the version of spacy-discourse": __version__,
    }
