"""The DISRPT shared tasks' `.rels` files, for corpora with PDTB senses. Each row becomes a record."""

import csv
from collections.abc import Iterator, Mapping
from pathlib import Path

from .annotations import is_empty
from .base import Record, new_record
from .pdtb import sense_fields
from .spacing import Respaced, argument

_SPLITS = ("train", "dev", "test")
_LANGUAGES = {"eng": "en", "zho": "zh"}
_COLUMNS = ("doc", "unit1_txt", "unit2_txt", "label")
_GAP_IN_UNIT = "<*>"
_KINDS = {"altlex": "AltLex", "altlexc": "AltLex"}


def read(path: Path) -> Iterator[Record]:
    """The file's name gives its language, corpus and split, as in `eng.pdtb.gum_dev.rels`."""
    corpus, _, split = path.stem.rpartition("_")
    lang = _LANGUAGES.get(corpus.partition(".")[0])
    if lang is None or split not in _SPLITS:
        raise ValueError(f"{path}: the name must be like eng.pdtb.gum_dev.rels, with eng or zho and a split.")
    with path.open(encoding="utf-8-sig", newline="") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        if missing := [name for name in _COLUMNS if name not in (table.fieldnames or ())]:
            raise ValueError(f"{path} has no column {', '.join(missing)}.")
        rows = list(table)
    if short := [line for line, row in enumerate(rows, 2) if None in row.values()]:
        raise ValueError(f"{path}, line {short[0]}: there are fewer fields than columns.")
    if rows and not any(row["unit1_txt"].strip("_ <*>") for row in rows):
        raise ValueError(f"{path} holds underscores in place of its licensed text. Restore the text first.")
    records = [record for row in rows if (record := _record(row, corpus, split, lang))]
    if not records:
        raise ValueError(f"{path} has no relation with a PDTB sense.")
    yield from records


def _record(row: Mapping[str, str], corpus: str, split: str, lang: str) -> Record | None:
    """Files before 2024 have no `rel_type`, and all their rows count as implicit."""
    senses = (sense_fields(row.get(column, "").split(";")[0].title()) for column in ("orig_label", "label"))
    sense, kind = next(filter(None, senses), None), row.get("rel_type", "implicit").lower()
    first, second = (row[unit].replace(_GAP_IN_UNIT, " ") for unit in ("unit1_txt", "unit2_txt"))
    respaced = Respaced(f"{first} {second}", lang=lang)
    edges = (0, len(first)), (len(first), len(first) + 1 + len(second))
    arg1, arg2 = (argument(respaced.text, *respaced.span(*edge)) for edge in edges)
    if not sense or is_empty(arg1) or is_empty(arg2) or kind not in ("implicit", "explicit", *_KINDS):
        return None
    relation = {"arg1": arg1, "arg2": arg2, "label": sense["label"], "subtype": sense["subtype"]}
    layer = "explicit_relations" if kind == "explicit" else "implicit_relations"
    record = new_record(
        respaced.text, corpus=corpus, path=row["doc"], split=split, genre="unknown", lang=lang
    )
    return record | {
        layer: [relation | ({"kind": _KINDS[kind]} if kind in _KINDS else {})],
        "partial": [layer],
    }
