"""The `doc._` attributes, and the way between a Doc and its record.

A Doc holds only JSON values with character offsets, which survive retokenizing, bytes and other processes.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..text.segment import segment
from . import build, views
from .dates import read_date
from .record import LAYERS, RELATION_LAYERS, VERSION, Record, RecordError, check_record
from .types import Timeline

# Shaped like a Doc extension's key, which spaCy does not hand on to a Doc with other offsets.
_KEY: Any = ("._.", "spacy_discourse", None, None)
SENTENCIZER = "discourse_sentencizer"
_TEXTS: "WeakKeyDictionary[Doc, str]" = WeakKeyDictionary()


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy joins anew from the tokens each time. Only an empty Doc's can change."""
    if not (text := _TEXTS.get(doc)):
        text = _TEXTS[doc] = doc.text
    return text


def stored(doc: Doc) -> Record:
    """The Doc's own record, less its text. It is not a copy."""
    record = doc.user_data.get(_KEY, {})
    if record.get("version", VERSION) != VERSION:
        raise RecordError(f"This Doc holds results in version {record['version']}; upgrade spacy-discourse.")
    return record


def store(doc: Doc, **values: Any) -> None:
    doc.user_data[_KEY] = {"version": VERSION, **stored(doc), **values}


def to_dict(doc: Doc) -> Record:
    """The Doc's text and every layer that it has, as one JSON record."""
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, not {type(doc).__name__}.")
    return _copy(record_view(doc))


def record_view(doc: Doc) -> Record:
    """`to_dict` without the copy, for readers that change nothing."""
    values = {key: value for key, value in stored(doc).items() if value is not None}
    head = {"version": VERSION, "lang": doc.lang_, "date": None, "text": text_of(doc)}
    layers = {layer: values[layer] for layer in LAYERS if layer in values}
    return {**head, **layers, "partial": [], **values}


def from_dict(nlp: Language, record: Mapping[str, Any]) -> Doc:
    """A Doc with the record's text and layers. No model runs."""
    check_record(record)
    if record.get("lang", nlp.lang) != nlp.lang:
        raise RecordError(f"the record's language is {record['lang']!r} and the pipeline's is {nlp.lang!r}")
    doc = nlp.make_doc(record["text"])
    try:
        attach(doc, _copy({**record, "date": None}) | {"date": record.get("date")})
    except TypeError as error:
        raise RecordError(f"a record holds only JSON values: {error}") from None
    return nlp.get_pipe(SENTENCIZER)(doc) if SENTENCIZER in nlp.pipe_names else doc


def attach(doc: Doc, record: Mapping[str, Any]) -> None:
    """Give the Doc a checked record's layers, without copying them."""
    store(doc, **{key: value for key, value in record.items() if key not in ("text", "lang", "date")})
    _set_date(doc, record.get("date"))


def _copy(values: Record) -> Record:
    return json.loads(json.dumps(values))


def document_date(doc: Doc) -> date | None:
    return read_date(stored(doc).get("date"))


def _set_date(doc: Doc, value: object) -> None:
    day = read_date(value)
    store(doc, date=day and day.isoformat())


def span_offsets(doc: Doc, span: Span) -> list[int]:
    """The offsets of a span that a user hands in."""
    if not isinstance(span, Span):
        raise TypeError(f"Expected a Span such as doc[0:4], not {type(span).__name__}.")
    if span.doc is not doc:
        raise ValueError(f"The span {span.text!r} belongs to another Doc.")
    if not span.text.strip():
        raise ValueError(f"The span at token {span.start} is empty.")
    return [span.start_char, span.end_char]


def _set_clauses(doc: Doc, clauses: Iterable[Span] | None) -> None:
    offsets = None if clauses is None else sorted(span_offsets(doc, clause) for clause in clauses)
    check_record({"text": text_of(doc), "clauses": offsets})
    store(doc, clauses=offsets)


def _get_list(layer: str, build_one: Callable[[Doc, Any], Any], doc: Doc) -> list[Any] | None:
    entries = stored(doc).get(layer)
    if entries is not None and layer in RELATION_LAYERS:
        entries = [entry for entry in entries if entry["label"] is not None]
    return None if entries is None else [build_one(doc, entry) for entry in entries]


def _get_timeline(doc: Doc) -> Timeline | None:
    entry = stored(doc).get("timeline")
    if entry is None:
        return None
    return build.build_timeline(doc, entry, stored(doc).get("clauses") or segment(text_of(doc)).clauses)


def _get_view(
    find: Callable[[Record], Any], build_one: Callable[[Doc, Any], Any], doc: Doc
) -> list[Any] | None:
    entries = find(record_view(doc))
    return None if entries is None else [build_one(doc, entry) for entry in entries]


def register_extensions() -> None:
    register = partial(Doc.set_extension, force=True)
    register("document_date", getter=document_date, setter=_set_date)
    register("clauses", getter=partial(_get_list, "clauses", build.build_span), setter=_set_clauses)
    register("frames", getter=partial(_get_list, "frames", build.build_frame))
    register("missing_topics", getter=partial(_get_list, "missing_topics", build.build_missing_topic))
    register("timeline", getter=_get_timeline)
    register("causes", getter=partial(_get_view, views.find_causes, views.build_cause))
    register("topic_chains", getter=partial(_get_view, views.find_topic_chains, views.build_topic_chain))
    for layer in RELATION_LAYERS:
        register(layer, getter=partial(_get_list, layer, build.build_relation))
