"""Characters per second beside zh_core_web_sm, on NTREX news, which nothing was tuned to.

    python benchmarks/speed.py CORPORA [--large] > docs/speed.md

Linux only, with a C compiler.
"""

import argparse
import re
import subprocess
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Runner, command_line_rate, medians, race

from spacy_discourse.corpora.raw import RAW
from spacy_discourse.models.tasks import TASKS

HIDE_VNNI = Path(__file__).with_name("hide_vnni.c")
PEER = "zh_core_web_sm"
SIZE = 20_000
CASES = [(shape, how) for shape in ("sentences", "articles") for how in ("nlp(text)", "nlp.pipe")]
CASES += [("10,000 characters", "nlp(text)"), ("a book", "nlp(text)")]
INTRODUCTION = """# Speed

`python benchmarks/speed.py CORPORA --large` prints this page. Rates are characters a second
on NTREX's translated news, which nothing was tuned to, on one core unless said. Each is the median of three
passes, taken in turns with what it is compared to. The processor is an {name}, {vnni} VNNI.
On a shared machine, one rate can differ by a fifth from run to run."""

Texts = dict[str, list[str]]


def workloads(corpora: Path) -> Texts:
    (record,) = RAW["ntrex"](corpora)
    text = record["text"]
    lines = iter(text[:SIZE].split("\n"))
    return {
        "sentences": text[: SIZE // 2].split("\n"),
        "articles": list(iter(lambda: "\n".join(islice(lines, 16)), "")),
        "10,000 characters": [text[:10_000]],
        "a book": [(text * 2)[:100_000]],
        "no punctuation": [re.sub(r"\W", "", text)[:SIZE]],
        "nothing but commas": ["，" * SIZE],
        "one endless sentence": [re.sub("[。！？\n]", "，", text[:SIZE])],
        "a date in every clause": [
            "".join(f"{1900 + i * 7 % 120}年{i % 12 + 1}月他搬了家，" for i in range(1500))
        ],
    }


def table(title: str, header: list[str], rows: list[list[object]], note: str = "") -> None:
    cells = [[f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells]]
    print(f"\n## {title}\n", *lines, *(["", note] if note else []), sep="\n", flush=True)


def with_ratio(rates: list[float]) -> list[object]:
    return [*rates, f"{rates[0] / rates[1]:.2f}"]


def all_five(texts: Texts) -> None:
    runners = [Runner(name) for name in ("sm", PEER)]
    rows = [[shape, f"`{how}`", *with_ratio(race(runners, how, texts[shape]))] for shape, how in CASES]
    note = "Sentences are the slowest: each Doc costs a few milliseconds, in some fifteen heads."
    table("All five components", ["Text", "Interface", "Default model", f"`{PEER}`", "Ratio"], rows, note)
    starts = medians(lambda name=name: Runner(name).start for name in ("sm", PEER))
    rows = [["Seconds from start to the first result", *(f"{seconds:.2f}" for seconds in starts)]]
    rows.append(["Peak megabytes, with a book of 100,000 characters", *(runner.peak for runner in runners)])
    table("Start-up and memory", ["", "Default model", f"`{PEER}`"], rows)
    rows = [[shape, *race(runners[:1], "nlp(text)", texts[shape])] for shape in list(texts)[4:]]
    table("Hostile shapes", ["About 20,000 characters of", "Default model"], rows)


def each_alone(texts: Texts) -> None:
    runners = [Runner(name) for name in TASKS]
    rows = [[shape, f"`{how}`", *race(runners, how, texts[shape])] for shape, how in CASES[:-1]]
    table("Each component alone", ["Text", "Interface", *(f"`{name}`" for name in TASKS)], rows)


def command_line(texts: Texts) -> None:
    copies = {"sentences": 10, "articles": 5, "a book": 1}
    rates = medians(partial(command_line_rate, texts[shape] * n) for shape, n in copies.items())
    table(
        "The command line", ["100,000 characters of", *copies], [["JSONL in and out, with start-up", *rates]]
    )


def two_cores(texts: Texts) -> None:
    runners, many = [Runner("sm", cores) for cores in (2, 1)], texts["articles"] * 10
    rates = {
        "The command line, 400,000 characters of articles, with start-up": medians(
            partial(command_line_rate, many * 2, cores) for cores in (2, 1)
        ),
        "`nlp.pipe` with `n_process`, articles": race(runners, "n_process", many),
        "`nlp(text)`, a book": race(runners, "nlp(text)", texts["a book"]),
    }
    note = (
        "With `n_process`, spaCy serialises every Doc. Within one process, threads share the encoder\n"
        "and the heads, but not the decoding, which is Python."
    )
    table(
        "Two cores", ["Job", "Two", "One", "Ratio"], [[job, *with_ratio(r)] for job, r in rates.items()], note
    )


def beside_bert(texts: Texts, preload: str = "") -> list[object]:
    return with_ratio(
        race([Runner(n, preload=preload) for n in ("lg", "bert")], "nlp.pipe", texts["articles"][:2])
    )


def without_vnni(texts: Texts, large: bool) -> None:
    with TemporaryDirectory() as folder:
        library = f"{folder}/hide_vnni.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, str(HIDE_VNNI)], check=True)
        runners = [Runner(name, preload=library) for name in ("sm", PEER)]
        rows = [
            [f"Default model, {shape}", *with_ratio(race(runners, "nlp.pipe", texts[shape]))]
            for shape in ("sentences", "articles")
        ]
        if large:
            rows.append(["Large model, beside BERT on pairs", *beside_bert(texts, library)])
    note = "The same processor, with AVX-512 and VNNI hidden from both sides by `benchmarks/hide_vnni.c`."
    table("Without VNNI", ["Through `nlp.pipe`", "Ours", "Peer", "Ratio"], rows, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--large", action="store_true", help="also time the large model and a float BERT")
    arguments = parser.parse_args()
    texts = workloads(arguments.corpora)
    about = Path("/proc/cpuinfo").read_text()
    name = re.findall(r"model name\s*: (.*)", about)[0]
    print(INTRODUCTION.format(name=name, vnni="with" if "vnni" in about else "without"))
    for section in (all_five, each_alone, command_line, two_cores):
        section(texts)
    if arguments.large:
        header = ["All five", "A float BERT on each pair of clauses", "Ratio"]
        table("The large model", header, [beside_bert(texts)])
    if "vnni" in about and "cpuid_fault" in about:
        without_vnni(texts, arguments.large)


if __name__ == "__main__":
    main()
