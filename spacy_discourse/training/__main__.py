"""The steps of project.yml around `spacy train`. Each imports only what it needs."""

import shutil
from pathlib import Path

import typer
from spacy.cli._util import setup_gpu

from ..models.float_encoder import FloatEncoder
from ..results.jsonl import read_records, write_records
from . import commands
from .activations import normalized_texts

_TEXTS_TO_SLIM_ON = 250

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def convert(corpora: Path, labels: Path, output: Path, only: str = "all") -> None:
    """Write every corpus, or those named with commas between, as records by split."""
    from .convert import LABELLED, RAW, convert

    convert(corpora, labels, output, [*LABELLED, *RAW] if only == "all" else only.split(","))


@app.command()
def unmark(train: Path, datasets: str = "ted-cdb", judge: str = "lg") -> None:
    """Add a copy of each matching dataset, in which explicit relations have lost their conjunctions."""
    from .unmarking import model_judge, unmarked

    for file in train.glob(f"{datasets}.jsonl"):
        copies = list(unmarked(read_records(file), model_judge(judge)))
        write_records(file.with_stem(f"{file.stem}-unmarked"), copies)


@app.command()
def without_cec_topic(data: Path, topic: str, output: Path) -> None:
    """Write the data for a trigger tagger that never sees one of CEC's topics."""
    from .convert import without_cec_topic

    without_cec_topic(data, topic, output)


@app.command()
def base(
    name: str, output: Path, window: int = 192, context: int = 16, prune_for: Path | None = None
) -> None:
    """Make a Hugging Face encoder, by name or folder, ready for training."""
    from .base_encoder import prepare_base

    texts = normalized_texts(list(read_records(prune_for))) if prune_for else None
    prepare_base(name, output, window, context, texts)


@app.command()
def slim(trained: Path, raw: Path, output: Path, units: int = 768, heads: int = 6) -> None:
    """Copy what the trainer saved, with fewer units and attention heads in each layer, to train further."""
    from .slimming import slimmed

    sample = normalized_texts(list(read_records(raw)), _TEXTS_TO_SLIM_ON)
    encoder = slimmed(FloatEncoder.load(trained), sample, units, heads)
    shutil.copytree(trained, output, dirs_exist_ok=True)
    encoder.save(output)


@app.command()
def teach(teacher: str, student: Path, raw: Path, output: Path, part: int = 0, parts: int = 1) -> None:
    """Write what the teacher's weights make of the Chinese raw text. Parts can run side by side."""
    from ..models.pieces import PieceTokenizer
    from .teach import teach

    tokenizer = PieceTokenizer((student / "tokenizer.json").read_text(encoding="utf-8"))
    records = [record for record in read_records(raw) if record["lang"] == "zh"]
    teach(teacher, tokenizer, records, output, slice(part, None, parts))


@app.command()
def export(trained: Path, data: Path, output: Path, gpu_id: int = -1) -> None:
    """Calibrate on dev, and write the weights that the components load."""
    from .export import export

    setup_gpu(gpu_id)
    export(trained, read_records(data / "train"), list(read_records(data / "dev")), output)


@app.command()
def curves(data: Path, encoder: Path, output: Path, layers: int = 6) -> None:
    """Train on a quarter, a half and all of the project's own labels, and write the dev scores."""
    from .curves import write_curves

    write_curves(data, FloatEncoder.load(encoder).lowest(layers), output)


@app.command()
def package(
    source: str, output: Path, size: str = "sm", test: Path | None = None, name: str | None = None
) -> None:
    """Build model wheels from a folder of exported weights, or one wheel from a saved pipeline."""
    from .package import package

    package(source, output, size, test, name)


app.command()(commands.retrain)


if __name__ == "__main__":
    app()
