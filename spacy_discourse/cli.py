"""The `spacy-discourse` command."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from .pipeline.loading import build_pipeline
from .results.extensions import record_view

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """How a Chinese text hangs together."""


@app.command()
def analyze(
    files: Annotated[list[str], typer.Argument(help="Text files, or - for standard input.")],
    format: Literal["text", "jsonl"] = "text",
    lang: Literal["zh", "en"] = "zh",
    date: str | None = None,
    model: str = "sm",
) -> None:
    """Analyse texts and print the results."""
    nlp = build_pipeline(lang, model)
    for file in files:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        doc = nlp.make_doc(data.decode("utf-8-sig"))
        doc._.document_date = date
        doc = nlp(doc)
        if format == "jsonl":
            shown = json.dumps(record_view(doc), ensure_ascii=False)
        else:
            from .display.terminal import format_doc

            shown = format_doc(doc, "en")
        sys.stdout.buffer.write(f"{shown}\n".encode())
