"""`python -m spacy_discourse.evaluation.papers`: train the papers' methods, and write their page."""

import time
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer
from threadpoolctl import threadpool_limits

from ...classic.host import host_folder
from ...classic.parse import HOSTS, VECTORS_HOST
from ..figures import RESAMPLES
from ..predictions import Model
from ..speed import processor_name
from . import compound, events, frames, implicit, topics
from .study import Setup

REPORTS = {
    "implicit_relation": implicit.report,
    "compound_relation": compound.report,
    "event_timeline": events.report,
    "frame_discourse": frames.report,
    "missing_topic": topics.report,
}

_HOW = f"""\
```sh
pip install -e ".[papers]"
spacy project run papers . --vars.corpora FOLDER
```

- Scores are percentages, with a 95% interval from {RESAMPLES:,} bootstrap draws of whole documents.
  With few documents the interval is itself rough. The paper's full method is named in bold.
- A claim's figure is a difference in points, with both methods scored on the same draws. The claim
  **holds** if the interval lies above zero, and is **reversed** if it lies below. Otherwise it is
  "ahead, but within noise" or "not seen", by the sign.
- A paper's method learns from the training split of the dataset that it is scored on. The default model
  has a pretrained encoder and learns from every corpus, so it is a comparison of systems, on unequal data.
- On model-labelled passages, a score measures agreement with that model, not with people.
- The papers' own figures come from other corpora, and are context only."""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def run(
    data: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The folder that `convert` wrote.")
    ],
    corpora: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="It holds the lexicons.")],
    output: Annotated[Path, typer.Argument(help="The page to write.")],
    split: Annotated[str, typer.Option(help="dev or test.")] = "dev",
    weights: Annotated[str, typer.Option(help="The default model: a size or an exported folder.")] = "sm",
    only: Annotated[list[str] | None, typer.Option(help="One component's paper. Repeat it for more.")] = None,
    english: Annotated[str, typer.Option(help="The English dataset, such as pdtb.")] = "gdtb",
    configs: Path = Path("configs/papers"),
    work: Annotated[Path, typer.Option(help="For parses, answers and the trained pipelines.")] = Path(
        "training/papers"
    ),
) -> None:
    """Each paper's variants and the default model, on the same held-out data."""
    started, names = time.process_time(), only or list(REPORTS)
    parts: list[str] = []
    try:
        if split not in ("dev", "test") or not set(names) <= set(REPORTS):
            raise ValueError(f"--split is dev or test, and --only is one of {', '.join(REPORTS)}.")
        host_folder(HOSTS["zh"])
        for name, host in ("implicit_relation", HOSTS["en"]), ("compound_relation", VECTORS_HOST):
            if name in names:
                host_folder(host)
        setup = Setup(data, corpora, configs, work, split, Model(weights, work / "answers"), english)
        with threadpool_limits(1):
            for name in names:
                parts += REPORTS[name](setup)
                typer.echo(f"{name}: done after {time.process_time() - started:.0f} s of processor time")
    except (ValueError, FileNotFoundError, ImportError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    output.parent.mkdir(parents=True, exist_ok=True)
    page = map(_wrapped, [*_opening(setup, time.process_time() - started), *parts])
    output.write_text("\n\n".join(page) + "\n", encoding="utf-8")
    typer.echo(f"Wrote {output}. The trained pipelines are in {work}.")


def _opening(setup: Setup, seconds: float) -> Iterator[str]:
    flatters = " Settings were chosen on it, so it flatters them." * (setup.split == "dev")
    yield "# The papers' methods, measured"
    yield (
        f"Each paper's method and its variants, beside the default model ({setup.default.checksum}), on the "
        f"{setup.split} split.{flatters} [The papers' methods](methods.md) says how to train and load them, "
        "and where they depart from the papers. This page is the output of the command below, whose "
        f"training and scoring took {seconds / 60:.0f} minutes of processor time on {processor_name()}."
    )
    yield _HOW


def _wrapped(part: str) -> str:
    """Only paragraphs: tables and the fixed text have their own lines."""
    return part if "\n" in part or part.startswith("#") else fill(part, 110, break_on_hyphens=False)


if __name__ == "__main__":
    app()
