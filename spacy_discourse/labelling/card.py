"""Write the data card, with every figure computed from the committed labels.

Run as `python -m spacy_discourse.labelling.card CORPORA --output docs/data.md`.
"""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import srsly
import typer
from wasabi import MarkdownRenderer

from ..corpora.labelled import LABELLED
from ..corpora.own import with_text
from ..corpora.raw import RAW
from ..results.jsonl import jsonl_files
from ..results.record import Record
from .agreement import LabelAgreement, label_agreement, people_agreement, span_agreement
from .census import MARKINGS, Row, census

# Each corpus's name, whom to credit, and its repository in sources.tsv.
SOURCES = {
    "cec": (
        "Chinese Emergency Corpus",
        "Semantic Intelligence Lab, Shanghai University",
        "daselab/CEC-Corpus",
    ),
    "cedcc": ("CEDCC school essays", "Wu, Shen, Lan, Mao, Bai and Wu (2023)", "cubenlp/CEDCC_corpus"),
    "cmrc2018": (
        "Wikipedia in CMRC 2018",
        "Wikipedia's contributors; Cui and others (2019)",
        "ymcui/cmrc2018",
    ),
    "court-cases": ("Court cases", "the courts", "LawRefBook/Laws"),
    "csl": ("CSL abstracts", "their authors; Li and others (2022)", "ydli-ai/CSL"),
    "gcdt": ("GCDT", "Peng, Liu and Zeldes (2022)", "logan-siyao-peng/GCDT"),
    "government-reports": (
        "Government and party reports",
        "their issuers",
        "aldohemsn/chinese-political-corpora",
    ),
    "grimm": ("Grimm's tales", "Zhang and Xue (2018)", "yuchenz/structured_temporal_relations_corpus"),
    "lctt": ("Technology articles", "their authors and LCTT's translators", "LCTT/TranslateProject"),
    "luxun": ("Stories and essays", "Lu Xun", "Ac-heron/luxun"),
    "ted-cdb": ("TED-CDB talks", "the speakers; Long, Webber and Xiong (2020)", "wanqiulong0923/TED-CDB"),
    "wikinews": (
        "Wikinews",
        "its contributors; Zhang and Xue (2018)",
        "yuchenz/structured_temporal_relations_corpus",
    ),
    "wikipedia": ("Wikipedia", "its contributors", "XZJIsme/didide-BERT"),
}
_TABLES = {
    "pdtb": "PDTB class",
    "category": "Compound category",
    "subtype": "Compound subtype",
    "frame relation": "Frame relation",
    "roles": "Roles, in text order",
    "topic": "Topic source",
    "type": "Event type",
    "status": "Event status",
    "order": "Order of event pairs",
}

_METHOD = """\
## How the labels were made

The labels are **model-labelled**: a language model read each passage against [Labels](labels.md) and wrote
them in the notation of [Labelling passages](labelling.md). No person has checked them. Rules, and for some
snippets an earlier model, chose what to read; no label is the output of a rule or of our own models.

| Set | Text | Labelling |
| --- | --- | --- |
| `train` | real passages, drawn at random with a share for each genre | one pass |
| `dev`, `test` | the same | two blind passes, then settled |
| `dev-enriched`, `test-enriched` | real passages, chosen for rare labels and reversed order | one pass |
| `train-mined` | real passages and snippets, chosen likewise | one pass |
| `train-extra` | real passages drawn at random, for the layers whose curves still climbed | one pass |
| `train-relations` | the same, with only the tree and the topics | one pass |
| `train-written` | written by a model, for missing genres and rare constructions | one pass |

- `dev` and `test` are each a tenth of the passages that carry every layer. The others are for training only.
  Those of `train-extra` carry the tree, the topics, and events with only a type and a status; a snippet
  carries the tree or the topics; and written passages are of each kind. What is not labelled is absent from
  the record or named in `partial`, so it gives no negative examples.
- Real passages are stored as offsets into their source document, with a checksum and without their text.
  Written ones are marked `meta.written`, keep their text and are in train only.
- Splits go by source document. `spacy_discourse/training/leaks.py` drops from all training and distillation
  text whatever comes from a dev or test document, or shares a long run of characters with a dev or test text.
- [Learning curves](learning-curves.md) shows what each layer gains from more labels."""

_PASSES = """\
## Agreement

### Between two passes

The {passages:,} passages of `dev` and `test` ({clauses:,} clauses) were labelled twice, neither pass
seeing the other. Both are in `assets/agreement/`, as they stood before settling. Both passes are a
model's and can share its mistakes, so these figures show how repeatable the labels are, not that they are
right.

A third reading, also by a model, settled the differences by the guideline. The first pass stands where
both readings fit it, and for frame names and targets that are not events.

Labels are compared on the items that both passes found, with Cohen's kappa. Relations are matched where
their arguments meet, roles where both passes chose a one-sided relation, and order on every pair of
shared events."""

_SPANS = """\
Spans must match exactly, and a tree node in both arguments. Topic phrases and the times of event-time
links are matched as in the accuracy tables: by head word and by overlap. Coreference counts pairs of
mentions."""

_PEOPLE = """\
### With people

A model labelled random pairs from the training parts of two corpora by [Labels](labels.md), with a little
context and without seeing the labels that the corpora's authors gave them: Implicit relations in TED-CDB,
by PDTB class, and pairs in CEDCC whose relation maps to a frame relation. Its labels are in
`assets/agreement/people.jsonl`. These figures are the better guide to how far the relation labels can be
trusted, though each corpus has a guideline of its own. With 100 pairs, an accuracy is good to about ±9
points. The other layers have no such check."""


def write_card(corpora: Path, output: Path = Path("docs/data.md"), assets: Path = Path("assets")) -> None:
    """Write the data card of the labels in ASSETS."""
    readers = LABELLED | RAW
    documents = [record for name in SOURCES for record in readers[name](corpora)]
    output.write_text(render(assets, documents), encoding="utf-8")


def render(assets: Path, documents: Sequence[Record]) -> str:
    counts = census(record for path in jsonl_files(assets / "labels") for record in srsly.read_jsonl(path))
    sets = sorted(counts["size", "Passages"], key=lambda name: (not name.startswith("train"), name))
    clauses, written = (counts["size", name].total() for name in ("Clauses", "Clauses in written passages"))
    frames = [row for row in counts if row[0] == "frame"]
    parts = [
        "# Data card",
        f"The project's own labels, in `assets/labels/`, cover {clauses:,} Chinese clauses,"
        f" {written / clauses:.1%} of them in written passages.\nThis command writes the page:",
        "```sh\npython -m spacy_discourse.labelling.card corpora --output docs/data.md\n```",
        _METHOD,
        "## Sources",
        "The texts keep their owners' terms. `assets/sources.tsv` pins the commit of each repository.",
        _sources(assets / "sources.tsv", counts),
        "## Size",
        "A passage is told out of order when at least one pair of its events is told in reverse."
        f" The targets bear {len(frames):,} frame names.",
        _by_set("Count of", {row: counts[row] for row in sorted(counts) if row[0] == "size"}, sets),
        _by_set("Clauses by genre", _commonest_first(counts, "genre"), sets),
        "## Labels",
        "A relation's cell gives its count, then in brackets its marking: `full` / `partial` / `none`.",
        *(_by_set(title, _commonest_first(counts, table), sets) for table, title in _TABLES.items()),
        *_agreement(assets / "agreement", documents),
    ]
    return "\n\n".join(parts) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return str(MarkdownRenderer().table(list(rows), header))


def _sources(path: Path, counts: dict[Row, Counter[str]]) -> str:
    with path.open(encoding="utf-8") as file:
        terms = {row["repository"]: row["terms"] for row in csv.DictReader(file, delimiter="\t")}
    rows = []
    for (_, corpus), clauses in _commonest_first(counts, "corpus").items():
        if corpus in SOURCES:
            name, credit, repository = SOURCES[corpus]
            link = f"[{name}](https://github.com/{repository})"
            rows.append([link, credit, terms[repository], f"{clauses.total():,}"])
        elif corpus != "written":
            raise ValueError(f"The labels use text from {corpus}, and SOURCES does not say whom to credit.")
    return _table(["Text", "Credit", "Terms", "Clauses"], rows)


def _commonest_first(counts: dict[Row, Counter[str]], table: str) -> dict[Row, Counter[str]]:
    rows = [row for row in counts if row[0] == table]
    return {row: counts[row] for row in sorted(rows, key=lambda row: (-counts[row].total(), row))}


def _by_set(title: str, counts: dict[Row, Counter[str]], sets: Sequence[str]) -> str:
    """One line per label. A relation's rows, one for each marking, share a line."""

    def cell(label: Row, columns: Sequence[str]) -> str:
        def count(row: Row) -> int:
            return sum(counts.get(row, Counter())[name] for name in columns)

        if label in counts:
            return f"{count(label):,}"
        parts = [count((*label, marking)) for marking in MARKINGS]
        return f"{sum(parts):,} ({'/'.join(map(str, parts))})"

    labels = dict.fromkeys(row[:2] for row in counts)
    rows = ([label[1], *(cell(label, [name]) for name in sets), cell(label, sets)] for label in labels)
    return _table([title, *(f"`{name}`" for name in sets), "All"], rows)


def _agreement(folder: Path, documents: Sequence[Record]) -> Iterator[str]:
    def cells(score: LabelAgreement) -> list[str]:
        kappa = "–" if score.kappa is None else f"{score.kappa:.2f}"
        return [f"{score.items:,}", f"{score.accuracy:.1%}", kappa]

    first, second = (list(with_text(folder / name, documents)) for name in ("first", "second"))
    yield _PASSES.format(passages=len(first), clauses=sum(len(record["clauses"]) for record in first))
    labels = label_agreement(first, second).items()
    yield _table(["Label", "Items", "Same", "Kappa"], ([name, *cells(score)] for name, score in labels))
    yield _SPANS
    spans = span_agreement(first, second).items()
    yield _table(
        ["Span", "First pass", "Second pass", "F1"],
        ([name, f"{n.labelled:,}", f"{n.predicted:,}", f"{n.f1:.2f}"] for name, n in spans),
    )
    yield _PEOPLE
    people = people_agreement(srsly.read_jsonl(folder / "people.jsonl"), documents).items()
    yield _table(
        ["Corpus", "Pairs", "Accuracy", "Kappa", "Always the commonest label"],
        ([SOURCES[corpus][0], *cells(score), f"{score.commonest:.1%}"] for corpus, score in people),
    )


if __name__ == "__main__":
    typer.run(write_card)
