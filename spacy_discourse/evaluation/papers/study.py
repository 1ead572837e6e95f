"""One paper's method, trained from its config, with its data and the default model's answers."""

from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacy.training.initialize import init_nlp
from spacy.util import load_config

from ...classic.corpus import create_parsed_reader, labelled
from ...classic.parse import Labelled
from ...results.record import Record
from ..predictions import Answers, Model


@dataclass(frozen=True)
class Setup:
    """`work` takes the parses, the default model's answers and the trained pipelines."""

    data: Path
    corpora: Path
    configs: Path
    work: Path
    split: str
    default: Model
    english: str


class Study:
    def __init__(self, setup: Setup, name: str, **paths: str) -> None:
        """Fit and save the pipeline of the config `name`, as `spacy train` does. `paths` override its own."""
        self.setup, file = setup, setup.configs / f"{name}.cfg"
        folders = {"train": setup.data / "train", "dev": setup.data / "dev", "parses": setup.work / "parses"}
        wanted = {**folders, "corpora": setup.corpora, **paths}
        known = load_config(file)["paths"]
        overrides = {f"paths.{key}": str(value) for key, value in wanted.items() if key in known}
        component = name.removesuffix("_en")
        overrides[f"components.{component}.weights"] = setup.default.weights
        self.nlp = init_nlp(load_config(file, overrides))
        (setup.work / name).mkdir(parents=True, exist_ok=True)
        self.nlp.to_disk(setup.work / name)
        self.method: Any = self.nlp.get_pipe(component).method  # type: ignore[attr-defined]
        self.datasets = self.nlp.config["paths"]["datasets"]
        self.train, self.dev, self.held_out = (
            self.read(s, self.datasets) for s in ("train", "dev", setup.split)
        )

    def read(self, split: str, datasets: str) -> list[Labelled]:
        host, parses = (self.nlp.config["paths"][key] for key in ("host", "parses"))
        return labelled(create_parsed_reader(self.setup.data / split, datasets, host, parses)(self.nlp))

    def fitted(self, method: Any) -> Any:
        method.fit(self.train, self.dev, self.setup.corpora)
        return method

    def refitted(self, **settings: Any) -> Any:
        return self.fitted(replace(self.method, **settings))

    def decoding(self, **settings: Any) -> Any:
        """The trained method, under settings that play no part in its training."""
        method = copy(self.method)
        vars(method).update(settings)
        return method

    def default_answers(self, examples: list[Labelled]) -> list[Answers]:
        answers = self.setup.default.answers("papers", [record for _, record in examples])
        if answers is None:
            raise ValueError(f"The weights {self.setup.default.weights} do not read {self.nlp.lang!r}.")
        return answers


def document_of(record: Record) -> str:
    return record.get("meta", {}).get("document", record["text"])
