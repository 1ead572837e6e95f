"""Model wheels that `spacy.load` opens, with their scores, sources and terms."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.cli.package import package as spacy_package
from spacy.language import Language

from .. import __version__
from ..models.weights import SHIPPED, load_task
from ..pipeline.loading import LANGUAGES, build_pipeline
from .reader import create_reader

_TERMS = "Non-commercial use; see LICENSES_SOURCES"
_SCORED_ON = {"zh": "own", "en": "gdtb"}


def package(source: str, output: Path, size: str, test: Path | None, name: str | None = None) -> None:
    output.mkdir(parents=True, exist_ok=True)
    notice = (SHIPPED / "NOTICE.md").read_text(encoding="utf-8")
    rows = [
        [cell.strip() for cell in line.strip("|").split("|")]
        for line in notice.splitlines()
        if line.startswith("|")
    ]
    sources = [{"name": name, "author": author, "license": terms} for name, author, terms in rows[2:]]
    for nlp in _pipelines(source, size):
        nlp.meta.update(name=name or nlp.meta["name"], version=__version__, license=_TERMS, sources=sources)
        nlp.meta["description"] = f"Discourse analysis with spacy-discourse: {', '.join(nlp.pipe_names)}"
        nlp.meta["requirements"] = [f"spacy-discourse>={__version__}"]
        if test and (scored := test / f"{_SCORED_ON[str(nlp.lang)]}.jsonl").exists():
            nlp.meta["performance"] = _scores(nlp, scored)
            nlp.meta["notes"] = (
                f"Scored from raw text on {test.name}/{scored.name}; docs/accuracy.md gives the method."
            )
        with TemporaryDirectory() as folder:
            saved, built = Path(folder, "saved"), Path(folder, "built")
            nlp.to_disk(saved)
            (saved / "LICENSES_SOURCES").write_text(notice, encoding="utf-8")
            srsly.write_json(saved / "meta.json", nlp.meta)
            built.mkdir()
            spacy_package(saved, built, create_sdist=False, create_wheel=True, silent=True)
            (wheel,) = built.glob("*/dist/*.whl")
            print(f"Built {shutil.copy(wheel, output)}")


def _pipelines(source: str, size: str) -> Iterator[Language]:
    if Path(source, "config.cfg").is_file():
        pipelines = [spacy.load(source)]
    else:
        trained_on = load_task(source, "implicit_relation").trained_on
        pipelines = [build_pipeline(lang, source) for lang in LANGUAGES if lang in trained_on]
        for nlp in pipelines:
            nlp.meta["name"] = f"discourse_{size}"
    for nlp in pipelines:
        for name in nlp.pipe_names:
            if "weights" in (config := nlp.get_pipe_config(name)):
                config["weights"] = (
                    "sm"  # a saved pipeline holds its own, so no local path need travel with it
                )
        yield nlp


def _scores(nlp: Language, path: Path) -> dict[str, float]:
    """`nlp.evaluate` on the file's records."""
    scores = nlp.evaluate(list(create_reader(path)(nlp)))
    return {
        key: round(value, 4) for key, value in scores.items() if value and key[:5] not in ("token", "speed")
    }
