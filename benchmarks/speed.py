"""Characters per second beside zh_core_web_sm, on NTREX news, which nothing was tuned to.

    python benchmarks/speed.py CORPORA [--large] > docs/speed.md

Each figure comes from its own process, pinned to its cores. Linux only, with a C compiler.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_discourse.corpora.raw import RAW
from spacy_discourse.models.tasks import TASKS

RUNNER = str(Path(__file__).with_name("run_one.py"))
HIDE_VNNI = Path(__file__).with_name("hide_vnni.c")
PEER = "zh_core_web_sm"
SIZE = 20_000
INTRODUCTION = """# Speed

`python benchmarks/speed.py CORPORA --large > docs/speed.md` writes this page. Rates are characters a second
on NTREX's translated news, which nothing was tuned to: the better of two passes, after a warm-up, on one core
unless said. The processor is an {name}, {vnni} VNNI.
On a shared machine, one rate can differ by a fifth from run to run."""


def workloads(corpora: Path) -> dict[str, list[str]]:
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


def pinned(cores: int, *command: str) -> list[str]:
    return [
        "taskset",
        "-c",
        ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores])),
        sys.executable,
        *command,
    ]


def measure(
    pipeline: str, interface: str, texts: list[str], cores: int = 1, preload: str = ""
) -> dict[str, float]:
    run = subprocess.run(
        pinned(cores, RUNNER, pipeline, interface),
        input=json.dumps(texts),
        env={**os.environ, "LD_PRELOAD": preload},
        text=True,
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(run.stdout)


def command_line_rate(texts: list[str], cores: int) -> float:
    """Start-up included."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        script = "from spacy_discourse.cli import app; app()"
        start = time.perf_counter()
        subprocess.run(
            pinned(cores, "-c", script, "analyze", str(path), "--format", "jsonl"),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return sum(map(len, texts)) / (time.perf_counter() - start)


def without_vnni(texts: dict[str, list[str]], large: bool) -> list[list[object]]:
    cases = [(f"Default model, {shape}", "sm", PEER, texts[shape]) for shape in ("sentences", "articles")]
    cases += [("Large model, beside BERT on pairs", "lg", "bert", texts["articles"][:2])] * large
    rows: list[list[object]] = []
    with TemporaryDirectory() as folder:
        library = f"{folder}/hide_vnni.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, str(HIDE_VNNI)], check=True)
        for title, *pipelines, sample in cases:
            ours, peer = (measure(who, "nlp.pipe", sample, preload=library)["rate"] for who in pipelines)
            rows.append([title, ours, peer, f"{ours / peer:.2f}"])
    return rows


def table(title: str, header: list[str], rows: list[list[object]]) -> None:
    cells = [[f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    print(
        f"\n## {title}\n",
        *(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells]),
        sep="\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--large", action="store_true", help="also time the large model and a float BERT")
    arguments = parser.parse_args()
    texts = workloads(arguments.corpora)
    about = Path("/proc/cpuinfo").read_text()
    name = re.findall(r"model name\s*: (.*)", about)[0]
    print(INTRODUCTION.format(name=name, vnni="with" if "vnni" in about else "without"))

    cases = [(shape, how) for shape in ("sentences", "articles") for how in ("nlp(text)", "nlp.pipe")]
    cases += [("10,000 characters", "nlp(text)"), ("a book", "nlp(text)")]
    runs = {case: [measure(who, case[1], texts[case[0]]) for who in ("sm", PEER)] for case in cases}
    rows = [
        [shape, f"`{how}`", a["rate"], b["rate"], f"{a['rate'] / b['rate']:.2f}"]
        for (shape, how), (a, b) in runs.items()
    ]
    table("All five components", ["Text", "Interface", "Default model", f"`{PEER}`", "Ratio"], rows)

    starts = [min(pair[side]["start"] for case, pair in runs.items()) for side in (0, 1)]
    rows = [["Seconds from start to the first result", *(f"{seconds:.2f}" for seconds in starts)]]
    rows.append(["Peak megabytes on the book, 100,000 characters", *(run["peak"] for run in runs[cases[-1]])])
    table("Start-up and memory", ["", "Default model", f"`{PEER}`"], rows)

    shapes = ("sentences", "articles", "10,000 characters")
    rows = [
        [f"`{name}`", *(measure(name, "nlp.pipe", texts[shape])["rate"] for shape in shapes)]
        for name in TASKS
    ]
    table("Each component alone", ["Component", *shapes], rows)

    many = texts["articles"] * 10
    jobs = {
        "`nlp(text)`, a book": lambda cores: measure("sm", "nlp(text)", texts["a book"], cores)["rate"],
        "`nlp.pipe` with `n_process`, articles": lambda cores: measure(
            "sm", "n_process", many[: len(many) // 2], cores
        )["rate"],
        "The command line, 400,000 characters of articles, with start-up": lambda cores: command_line_rate(
            many * 2, cores
        ),
    }
    rates = {job: (rate(1), rate(2)) for job, rate in jobs.items()}
    table(
        "Two cores",
        ["Job", "One core", "Two", "Ratio"],
        [[job, a, b, f"{b / a:.2f}"] for job, (a, b) in rates.items()],
    )

    rows = [[shape, measure("sm", "nlp(text)", texts[shape])["rate"]] for shape in list(texts)[4:]]
    table("Hostile shapes", ["About 20,000 characters of", "Default model"], rows)

    if arguments.large:
        ours, bert = (
            measure(who, "nlp.pipe", texts["articles"][:size])["rate"]
            for who, size in (("lg", 10), ("bert", 3))
        )
        table(
            "The large model",
            ["All five", "A float BERT on each pair of clauses", "Ratio"],
            [[ours, bert, f"{ours / bert:.1f}"]],
        )

    if "vnni" in about and "cpuid_fault" in about:
        table(
            "Without VNNI",
            ["Through `nlp.pipe`", "Ours", "Peer", "Ratio"],
            without_vnni(texts, arguments.large),
        )
        print(
            "\nThe same processor, with AVX-512 and VNNI hidden from both sides by `benchmarks/hide_vnni.c`."
        )


if __name__ == "__main__":
    main()
