"""`python -m spacy_discourse.evaluation`: score weights on converted data, and write the page of tables."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import srsly
import typer

from .datasets import cec_topic_readers, split_reader
from .figures import Evaluation, Figures, Row
from .page import render
from .predictions import Model
from .speed import measure_speed
from .tables import tables, triggers

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Data = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder that `convert` wrote.")]
Weights = Annotated[list[str], typer.Option(help="A size or an exported folder. Repeat it to compare.")]
Output = Annotated[Path | None, typer.Option(help="Also write the page to this file.")]
Json = Annotated[Path | None, typer.Option("--json", help="Write the figures to this file.")]
Cache = Annotated[Path | None, typer.Option(help="Keep predictions here, by weights, data and code.")]


@app.command()
def run(
    data: Data,
    weights: Weights,
    split: Annotated[str, typer.Option(help="dev or test.")] = "dev",
    output: Output = None,
    json_file: Json = None,
    cache: Cache = None,
    speed: Annotated[bool, typer.Option(help="Time the pipelines too. That is never cached.")] = True,
) -> None:
    """Every table, on one split. Datasets that are absent are skipped."""
    with _reported():
        if split not in ("dev", "test"):
            raise ValueError(f"--split is dev or test, not {split!r}.")
        held_out = split_reader(data, split)
        evaluation = Evaluation(
            split_reader(data, "train"), held_out, [Model(name, cache) for name in weights]
        )
        jionlp = version("jionlp") if find_spec("jionlp") else None
        genres = {record["meta"].get("genre") for record in held_out("own")} - {None}
        results = _results(evaluation, tables(genres, bool(jionlp)), f"run DATA --split {split}")
        if not results["tables"]:
            raise ValueError(f"{data / split} holds no labelled dataset that a table needs.")
    texts = [record["text"] for record in held_out("own")]
    about = f"Scores on the {split} split, which the models did not train on."
    about += " Weights were chosen and calibrated on it, so it flatters them." * (split == "dev")
    timed = measure_speed(texts, weights) if speed and texts else None
    _publish(results | {"about": about, "jionlp": jionlp, "speed": timed}, output, json_file)


@app.command()
def cec_topic(
    data: Data,
    topic: str,
    weights: Weights,
    output: Output = None,
    json_file: Json = None,
    cache: Cache = None,
) -> None:
    """Triggers in one CEC topic's articles from all splits, for weights trained without that topic."""
    with _reported():
        evaluation = Evaluation(*cec_topic_readers(data, topic), [Model(name, cache) for name in weights])
        results = _results(evaluation, {f"CEC topic: {topic}": triggers("cec")}, f"cec-topic DATA {topic!r}")
    about = (
        f"Every CEC article on the topic {topic!r}, beside the other topics' training trigger words.\n"
        "The scores hold only for weights whose training left that topic out, such as those of\n"
        "`spacy project run unseen-topic`."
    )
    _publish(results | {"about": about, "jionlp": None, "speed": None}, output, json_file)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


def _results(evaluation: Evaluation, rows: dict[str, Iterable[Row]], arguments: str) -> Figures:
    figures = {title: list(filter(None, map(evaluation.figures, table))) for title, table in rows.items()}
    options = "".join(f" --weights {Path(model.weights).name}" for model in evaluation.models)
    return {
        "command": f"python -m spacy_discourse.evaluation {arguments}{options}",
        "weights": {model.weights: model.checksum for model in evaluation.models},
        "tables": {title: table for title, table in figures.items() if table},
    }


def _publish(results: Figures, output: Path | None, json_file: Path | None) -> None:
    page = render(results)
    typer.echo(page, nl=False)
    for path, content in (output, page), (json_file, srsly.json_dumps(results, indent=1)):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")


if __name__ == "__main__":
    app()
