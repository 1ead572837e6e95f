"""The `spacy-discourse` command."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import typer

from . import __version__
from .jobs.files import STDIN
from .jobs.formats import choose_format
from .jobs.items import JobError
from .jobs.options import Options
from .jobs.run import run_job
from .results.dates import read_date
from .training import commands

# The last is what a shell reports for a program that SIGPIPE ended.
SOME_LEFT_OUT, CANNOT_RUN, PIPE_CLOSED = 1, 2, 141

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _option(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"spacy-discourse {__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """How a Chinese text hangs together: relations, timelines, frames and missing topics."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@app.command()
def analyze(
    files: Annotated[
        list[str],
        typer.Argument(help="Files, folders or quoted globs; - is standard input."),
    ],
    format: Annotated[
        Literal["text", "jsonl", "html", "csv"] | None,
        _option("Output", "By default text, or what --output ends in."),
    ] = None,
    layer: Annotated[
        str | None, _option("Output", "The layer whose rows make the CSV.", metavar="NAME")
    ] = None,
    labels: Annotated[
        Literal["en", "zh"], _option("Output", "The language of labels in text and HTML.")
    ] = "en",
    output: Annotated[Path | None, _option("Output", "Write to this file.", "--output", "-o")] = None,
    resume: Annotated[bool, _option("Output", "Continue an interrupted --output.", "--resume")] = False,
    overwrite: Annotated[bool, _option("Output", "Replace an existing --output.", "--overwrite")] = False,
    date: Annotated[
        str | None, _option("Input", "The date of texts that have none, as in 2024-03-05.")
    ] = None,
    input_format: Annotated[
        Literal["text", "jsonl", "csv"] | None, _option("Input", "By default what each file's name ends in.")
    ] = None,
    encoding: Annotated[str | None, _option("Input", "Such as gb18030. By default it is detected.")] = None,
    text_column: Annotated[
        str | None, _option("Input", "The text's column or JSON key. By default text.")
    ] = None,
    id_column: Annotated[str | None, _option("Input", "By default id, if there is one; '' for none.")] = None,
    date_column: Annotated[
        str | None, _option("Input", "By default date, if there is one; '' for none.")
    ] = None,
    lang: Annotated[
        Literal["zh", "en"] | None, _option("Model", "By default zh, or the --model's own.")
    ] = None,
    size: Annotated[Literal["sm", "lg"] | None, _option("Model", "By default sm.")] = None,
    model: Annotated[
        str | None, _option("Model", "A saved pipeline or exported weights.", metavar="PATH_OR_PACKAGE")
    ] = None,
    processes: Annotated[int | None, _option("Model", "By default one per core.", min=1)] = None,
) -> None:
    """Analyse texts. A plain file is one document, and so is a row of CSV or a line of JSONL."""
    output = None if output == Path(STDIN) else output
    if size and model:
        _fail("Give --size or --model, not both.")
    if resume and overwrite:
        _fail("Give --resume or --overwrite, not both.")
    if resume and not output:
        _fail("--resume continues a file: name it with --output.")
    try:
        day = read_date(date)
        "".encode(encoding or "utf-8")
    except ValueError as error:
        _fail(f"--date: {error}")
    except LookupError:
        _fail(f"--encoding: {encoding!r} is unknown. Try utf-8, gb18030, big5 or utf-16.")
    try:
        options = Options(
            format=choose_format(format, layer, output),
            layer=layer,
            labels=labels,
            lang=lang,
            size=size or "sm",
            model=model,
            date=day,
            input_format=input_format,
            encoding=encoding,
            text_column=text_column,
            id_column=id_column,
            date_column=date_column,
        )
        left_out = run_job(files, options, output, resume=resume, overwrite=overwrite, processes=processes)
    except JobError as error:
        _fail(str(error))
    except OSError as error:
        _stop_writing(error, output)
    if left_out:
        _fail(
            f"{left_out} {'record or file was' if left_out == 1 else 'records or files were'} left out.",
            SOME_LEFT_OUT,
        )


app.command()(commands.retrain)
app.command()(commands.package)


def _stop_writing(error: OSError, output: Path | None) -> NoReturn:
    # Python flushes standard output as it exits, and would meet the same error aloud.
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if isinstance(error, BrokenPipeError):
        raise typer.Exit(PIPE_CLOSED)
    hint = " Once that is put right, continue with --resume." if output and output.is_file() else ""
    _fail(f"{error.filename or output or 'standard output'}: {error.strerror or error}.{hint}")


def _fail(message: str, status: int = CANNOT_RUN) -> NoReturn:
    print(" ".join(message.split()), file=sys.stderr)
    raise typer.Exit(status)


if __name__ == "__main__":
    app()
