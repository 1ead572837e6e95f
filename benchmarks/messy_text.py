"""The share of a clean text's relations that survive each way of typing it, on NTREX news.

python benchmarks/messy_text.py CORPORA
"""

import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import opencc

import spacy_discourse
from spacy_discourse.corpora.raw import RAW
from spacy_discourse.results.record import RELATION_LAYERS
from spacy_discourse.scoring.places import values

ARTICLES, SENTENCES_PER_PARAGRAPH, PARAGRAPHS = 30, 4, 3
_ASCII = str.maketrans("，。；：！？（）“”", ',.;:!?()""')


def spaced(text: str) -> str:
    return "".join(char if char.isascii() else f" {char} " for char in text)


def wrapped(text: str) -> str:
    return "\n".join(line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 35))


WAYS: dict[str, Callable[[str], str]] = {
    "Traditional script": opencc.OpenCC("s2tw").convert,
    "Spaces between characters": spaced,
    "ASCII punctuation": lambda text: text.translate(_ASCII),
    "Lines wrapped at 35 characters": wrapped,
    "Indentation and CRLF": lambda text: "\u3000\u3000" + text.replace("\n", "\r\n\u3000\u3000"),
}


def grouped(parts: list[str], size: int, separator: str) -> list[str]:
    return [separator.join(parts[start : start + size]) for start in range(0, len(parts), size)]


def main(corpora: str) -> None:
    (record,) = RAW["ntrex"](Path(corpora))
    paragraphs = grouped(record["text"].split("\n"), SENTENCES_PER_PARAGRAPH, "")
    texts = grouped(paragraphs, PARAGRAPHS, "\n")[:ARTICLES]
    nlp = spacy_discourse.load()

    def relations(retype: Callable[[str], str]) -> set[object]:
        records = map(spacy_discourse.to_dict, nlp.pipe(map(retype, texts)))
        return {
            (number, layer, *relation)
            for number, found in enumerate(records)
            for layer in RELATION_LAYERS
            for relation in values(found, layer, "label").items()
        }

    clean = relations(str)
    print(f"| Typed with | Of {len(clean):,} relations, kept |\n|---|---|")
    for way, retype in WAYS.items():
        print(f"| {way} | {len(clean & relations(retype)) / len(clean):.1%} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
