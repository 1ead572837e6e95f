"""The figures as one Markdown page."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..scoring.calibration import BINS
from .datasets import DATASETS
from .figures import CALIBRATION_ERROR, RESAMPLES, Figures
from .speed import REFERENCE
from .word_lists import MIN_SHARE

_METHOD = f"""\
- Scores are percentages, with a 95% interval from {RESAMPLES:,} bootstrap draws of whole documents.
  With few documents the interval is itself rough. A dash means that the model does not read the
  language, or predicted nothing.
- From **raw text**, a model gets the text and its date. A relation is matched where its arguments meet,
  and a word by its exact span. On **given spans**, it also gets the labelled arguments, targets,
  triggers or gaps, and only labels them.
- **Own passages** are drawn at random from real text, and the **enriched** ones are chosen for rare
  labels. Both are model-labelled, as is part of the training data, so their scores measure agreement
  with that model, not with people.
- Size counts the labelled items and the documents that hold them. Macro-F1 is the mean over the labels
  that either side uses. Baselines learn only from the training split."""

_NOTES = {
    "Headline": f"""\
The connective table falls back on the commonest training label. The trigger words are those that are
triggers in at least {MIN_SHARE:.0%} of their training occurrences, found by longest match. "Always the
previous subject" would need a parser, so it takes its parser-free form: given a gap, answer that its
source is `subject`.""",
    "Implicit relations": """\
Four PDTB classes. Only relations of type Implicit count: AltLex, EntRel and NoRel are left out. TED-CDB
does not label every boundary, so from raw text it gives only recall.""",
    "Compound relations": """\
Three categories and twelve subtypes. The labelled relation words decide a pair's row; neither the model
nor the table is shown them. SemEval's arcs map only loosely to the categories.""",
    "Frames": """\
Frame identification chooses among all trained frames, with no lexicon as a filter. Its baseline takes
each target's most frequent frame in training, and the commonest frame for an unseen target.""",
    "Missing topics": """\
Except in mZPRT, `unstated` topics are left out. A topic is right when it holds the labelled phrase's
last two characters, which stand for its head word, and is at most twice as long plus one character; or
when it is the same words elsewhere. An inner clause is one that does not open its sentence. SemEval and
mZPRT mark only some gaps, so they give only recall.""",
    "Events": """\
By overlap, a trigger needs to share one character with a labelled one, and each is matched once. CEC and
[the project's guideline](labels.md#events) mark different words, so CEC is scored both with the default
triggers and with those of `triggers="cec"`.""",
    "Times": """\
Accuracy is over the labelled times that have a value, and one that is not found is wrong. At the
label's grain, an answer must start in the label's first period and end in its last: a Friday evening is
right for that Friday, and 15:00 to 15:59 for 15:00. Rules find the times, so the models agree.""",
    "Order": """\
Accuracy is over the pairs labelled `before` or `after`, implied ones included, and `overlap` or
`unknown` is then a wrong answer. A passage is told out of order when its labels hold at least one pair
told in reverse. Pairs are scored within overlapping blocks of events; the rest follow from these
and from dates. "As listed" scores the sequence that iterating over the timeline gives, which keeps to text
order where the order is open.""",
    "Calibration": f"""\
Expected calibration error (ECE) over {BINS} equal bins of `score`, from 0 to 1; lower is better. A
baseline has no scores and counts as certain. From raw text, a relation's or a frame's score also counts
the doubt that there is one. A gap's score is its source's probability.""",
    "Score thresholds": "What is left when lower scores are dropped. The baseline keeps all its answers.",
}


def render(results: Figures) -> str:
    weights = ", ".join(f"`{_name(name)}` ({checksum})" for name, checksum in results["weights"].items())
    parts = ["# Accuracy", f"{results['about']} The int8 weights, with their checksums: {weights}."]
    parts += [f"```sh\n{results['command']}\n```", _METHOD]
    for title, rows in results["tables"].items():
        notes = [_NOTES.get(title), _jionlp_note(results["jionlp"]) if title == "Times" else None]
        parts += [f"## {title}", *filter(None, notes), _table(rows, list(results["weights"]))]
        if title == "Headline" and results["speed"]:
            parts += _speed(results["speed"])
    return "\n\n".join(parts) + "\n"


def _name(weights: str) -> str:
    return Path(weights).name


def _jionlp_note(version: str | None) -> str:
    if version is None:
        return "JioNLP is not installed, so the comparison with it is left out."
    return (
        f"JioNLP {version} reads the same texts with the same document dates, and one fixed date for\n"
        "undated texts. Its open ranges are taken at their known end."
    )


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def _table(rows: list[Figures], weights: list[str]) -> str:
    header = ["Measure", "From", "Dataset (labels)", "Size", "Baseline", *(f"`{_name(w)}`" for w in weights)]
    return markdown_table(
        header, ([*_describe(row), *(score_cell(row["scores"][w]) for w in weights)] for row in rows)
    )


def _describe(row: Figures) -> Iterator[str]:
    yield f"{row['what']}: {' / '.join(row['statistics'])}"
    yield row["start"]
    yield f"{', '.join(filter(None, [DATASETS[row['dataset']].title, row['genre']]))} ({row['labels']})"
    yield f"{row['items']:,} in {row['documents']:,}"
    yield f"{row['baseline']}: {score_cell(row['baseline_scores'], intervals=False)}"


def score_cell(scores: Figures | None, intervals: bool = True) -> str:
    def cell(statistic: str, figure: Figures | None) -> str:
        if figure is None:
            return "–"
        numbers = (figure[key] for key in ("value", "low", "high"))
        value, low, high = (
            f"{n:.3f}" if statistic == CALIBRATION_ERROR else f"{100 * n:.1f}" for n in numbers
        )
        return f"**{value}** ({low}–{high})" if intervals else value

    return " / ".join(cell(*item) for item in scores.items()) if scores else "–"


def _speed(speed: Figures) -> Iterator[str]:
    speeds = speed["characters_per_second"]
    yield "### Speed"
    yield (
        f"Whole pipelines through `nlp.pipe` on one core of {speed['processor']}, in processor time, over\n"
        f"{speed['characters']:,} characters in {speed['passages']} of the split's own passages."
    )
    yield markdown_table(
        ["Pipeline", "Characters per second"], ([f"`{_name(n)}`", f"{s:,.0f}"] for n, s in speeds.items())
    )
    if REFERENCE not in speeds:
        yield f"`{REFERENCE}` is not installed, so its speed is left out."
