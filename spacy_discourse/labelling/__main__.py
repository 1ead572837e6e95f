"""The labeller's commands: print a sheet, check labels, and store them as records."""

from collections import defaultdict
from pathlib import Path

import srsly
import typer

from ..corpora import cfn
from ..corpora.base import Record
from ..corpora.own import without_text
from ..results.jsonl import write_records
from .notation import compile_passage, split_blocks
from .passage import NotationError, Passage

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def sheet(passages: Path) -> None:
    """Print the passages as numbered clauses."""
    for record in srsly.read_jsonl(passages):
        print(Passage(record).sheet())


@app.command()
def check(passages: Path, labels: list[Path], corpora: Path = Path("corpora")) -> None:
    """Report every fault in the labels."""
    print(f"{len(_compile(passages, labels, corpora))} passages are well formed.")


@app.command()
def store(passages: Path, labels: list[Path], output: Path, corpora: Path = Path("corpora")) -> None:
    """Write the labels as one JSONL file per set. A passage labelled twice takes its last labels."""
    sets = defaultdict(list)
    for record in _compile(passages, labels, corpora):
        sets[record["meta"]["set"]].append(without_text(record))
    for name, records in sets.items():
        write_records(output / f"{name}.jsonl", records)


def _compile(passages: Path, labels: list[Path], corpora: Path) -> list[Record]:
    by_id = {record["id"]: record for record in srsly.read_jsonl(passages)}
    frame_names = {frame["name"] for record in cfn.read(corpora) for frame in record["frames"]}
    blocks = dict(block for path in labels for block in split_blocks(path.read_text(encoding="utf-8-sig")))
    records, faults = [], []
    for key, lines in sorted(blocks.items()):
        try:
            if key not in by_id:
                raise NotationError("there is no such passage")
            passage = by_id[key]
            layers = compile_passage(Passage(passage), lines, frame_names)
        except NotationError as error:
            faults.append(f"{key}: {error}")
            continue
        head = {"version": 1, "lang": "zh", "date": passage["date"], "text": passage["text"]}
        meta = {**passage["meta"], "id": key, "set": passage["set"]}
        records.append({**head, "partial": [], **layers, "meta": meta})
    if faults:
        raise SystemExit("\n".join(faults))
    return records


if __name__ == "__main__":
    app()
