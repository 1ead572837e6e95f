"""`python -m spacy_discourse.corpora.treebanks`: your own PDTB copy or DISRPT files, as records by split."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ..results.jsonl import write_records
from ..results.record import Record, check_record
from . import disrpt, wsj

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Output = Annotated[Path, typer.Option(help="The records go into its train, dev and test folders.")]


@app.command()
def pdtb(annotations: Path, raw: Path, output: Output = Path("data")) -> None:
    """PDTB 2 `.pipe` files or PDTB 3 `gold` files, and the raw texts that their offsets count."""
    _write(wsj.read(annotations, raw), output)


@app.command()
def rels(files: list[Path], output: Output = Path("data")) -> None:
    """DISRPT `.rels` files with PDTB senses, in English or Chinese."""
    _write((record for file in files for record in disrpt.read(file)), output)


def _write(records: Iterable[Record], output: Path) -> None:
    files = defaultdict(list)
    try:
        for record in records:
            check_record(record)
            meta = record["meta"]
            meta["dataset"] = meta["corpus"]
            files[output / meta["split"] / f"{meta['corpus']}.jsonl"].append(record)
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    for path, held in files.items():
        write_records(path, held)
        typer.echo(f"{path}: {len(held):,} records")


if __name__ == "__main__":
    app()
