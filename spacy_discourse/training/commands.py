"""`retrain` and `package`, for the installed command. Each imports only what it needs."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from ..jobs.items import JobError
from ..jobs.model import load_model
from ..jobs.options import Options
from .refit import Schedule

_ROWS, _TRAINING = "Rows of CSV", "Training"


def retrain(
    data: Annotated[str, Argument(help="Corrected JSONL or CSV: a file, a folder or a quoted glob.")],
    output: Annotated[Path, Argument(help="The folder for the new pipeline.")],
    layer: Annotated[
        list[str] | None, Option(help="The rows' layer, or the layers of JSONL to learn.", metavar="NAME")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the pipeline in OUTPUT.")] = False,
    model: Annotated[str | None, Option(help="Continue from this pipeline or package.")] = None,
    size: Annotated[Literal["sm", "lg"], Option(help="Continue from this shipped model.")] = "sm",
    lang: Annotated[Literal["zh", "en"] | None, Option(help="By default the records' own, or zh.")] = None,
    texts: Annotated[str | None, Option(help="The input that was analysed.", rich_help_panel=_ROWS)] = None,
    text_column: Annotated[
        str | None, Option(help="Of --texts, as for analyze.", rich_help_panel=_ROWS)
    ] = None,
    id_column: Annotated[
        str | None, Option(help="Of --texts, as for analyze.", rich_help_panel=_ROWS)
    ] = None,
    encoding: Annotated[str | None, Option(help="Of --texts, as for analyze.", rich_help_panel=_ROWS)] = None,
    dev: Annotated[
        str | None, Option(help="Score on this, and hold nothing out.", rich_help_panel=_TRAINING)
    ] = None,
    hold_out: Annotated[
        float, Option(help="The share of documents to score on.", min=0, max=0.9, rich_help_panel=_TRAINING)
    ] = 0.2,
    epochs: Annotated[int, Option(min=1, rich_help_panel=_TRAINING)] = Schedule.epochs,
    rate: Annotated[
        float, Option(help="The learning rate.", min=0, max=1, rich_help_panel=_TRAINING)
    ] = Schedule.rate,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, rich_help_panel=_TRAINING)] = Schedule.seed,
) -> None:
    """Train the model further on corrected results, and save it as a spaCy pipeline."""
    from . import retrain as training
    from .corrections import read_corrections

    with _refusals():
        _check_output(output, overwrite)
        layers = ["timeline" if name == "events" else name for name in layer or ()]
        # Rows teach nothing that depends on a date.
        options = Options(
            lang=lang, encoding=encoding, text_column=text_column, id_column=id_column, date_column=""
        )
        train = read_corrections(data, layers, texts, options)
        if dev:
            held = read_corrections(dev, layers, texts, options)
        else:
            train, held = training.hold_out(train, hold_out, seed)
        # Not the cached pipeline, which others in this process may be using.
        nlp = load_model.__wrapped__(lang or (None if model else train[0].record.get("lang")), size, model)
        training.retrain(nlp, train, held, layers, Schedule(epochs, rate, seed))
        output.parent.mkdir(parents=True, exist_ok=True)
        nlp.to_disk(output)
        print(f"\nSaved {output}")


def package(
    pipeline: Annotated[Path, Argument(help="A folder that retrain saved.")],
    output: Annotated[Path, Argument(help="The folder for the wheel.")],
    name: Annotated[str, Option(help="With essays, the package is zh_essays.")] = "discourse_retrained",
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a wheel of that name.")] = False,
) -> None:
    """Build a wheel from a saved pipeline. Once it is installed, spacy.load opens it by name."""
    with _refusals():
        if not (pipeline / "config.cfg").is_file():
            raise JobError(f"{pipeline} is not a saved pipeline.")
        lang = load_model.__wrapped__(None, "sm", str(pipeline)).lang
        name = name.removeprefix(f"{lang}_")
        if not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name):
            raise JobError(f"--name takes small letters and digits, with underscores between, not {name!r}.")
        if not overwrite and (wheel := next(output.glob(f"{lang}_{name}-*.whl"), None)):
            raise JobError(f"{wheel} exists. Add --overwrite, or choose another --name.")
        if not find_spec("build"):
            raise JobError("Building a wheel needs one more package: pip install build")
        # In a process of its own, to hold back the pages that setuptools prints.
        command = [sys.executable, "-m", __package__, "package", "--name", name, "--", pipeline, output]
        built = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
        if built.returncode:
            raise JobError(f"{built.stdout}{built.stderr}The wheel could not be built.")
        print(built.stdout.splitlines()[-1])


def _check_output(output: Path, overwrite: bool) -> None:
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        if not (output / "config.cfg").is_file():
            raise JobError(f"{output} exists and is not a saved pipeline. Choose another folder.")
        if not overwrite:
            raise JobError(f"{output} exists. Add --overwrite, or choose another folder.")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (JobError, OSError) as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None
