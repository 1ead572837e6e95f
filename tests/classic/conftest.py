from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.util import is_package

from spacy_discourse.classic.corpus import create_parsed_reader, labelled
from spacy_discourse.classic.parse import Parse
from spacy_discourse.results.jsonl import write_records


@pytest.fixture(scope="session")
def configs():
    return Path(__file__).parents[2] / "configs/papers"


@pytest.fixture(scope="session")
def host():
    if not is_package("zh_core_web_sm"):
        pytest.skip("zh_core_web_sm is not installed")
    return spacy.load("zh_core_web_sm", exclude=["ner"])


@pytest.fixture(scope="session")
def data(written, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_records(folder / "train/own.jsonl", written[:40])
    write_records(folder / "dev/own.jsonl", written[40:44])
    return folder


@pytest.fixture(scope="session")
def train(host, data):
    return labelled(create_parsed_reader(data / "train", "own", "zh_core_web_sm", data / "parses")(host))


@pytest.fixture(scope="session")
def parse():
    """A parse that is written out as word/tag/dependency/head, so it needs no host."""

    def build(tokens, lang="zh"):
        words, tags, deps, heads = map(
            list, zip(*(token.split("/") for token in tokens.split()), strict=True)
        )
        pos = ["PUNCT" if dep == "punct" else "X" for dep in deps]
        spaces = [lang == "en"] * len(words)
        vocab = spacy.blank(lang).vocab
        return Parse(Doc(vocab, words, spaces, tags=tags, pos=pos, deps=deps, heads=list(map(int, heads))))

    return build
