"""Analysing a Spark DataFrame of texts. Needs the `spark` extra."""

from functools import cache, partial
from typing import Any

from spacy.language import Language

from .jobs.dated import dated_doc
from .jobs.model import load_model
from .models.threads import set_threads
from .results.extensions import record_view
from .results.record import RELATION_LAYERS

try:
    from pyspark.sql import DataFrame, functions
except ImportError:
    raise ImportError('spacy_discourse.spark needs pyspark: pip install "spacy-discourse[spark]"') from None

_SPAN = "array<int>"
_RELATION = (
    f"struct<arg1: {_SPAN}, arg2: {_SPAN}, label: string, subtype: string, roles: array<string>, "
    f"score: double, scores: map<string, double>, connectives: array<{_SPAN}>>"
)
_EVENT = f"struct<trigger: {_SPAN}, type: string, status: string, time: int, score: double>"
# The record's layers. Only `order` differs: its [first, relation, second] is no array of one type.
COLUMNS = {
    "clauses": f"array<{_SPAN}>",
    **dict.fromkeys(RELATION_LAYERS, f"array<{_RELATION}>"),
    "frames": f"array<struct<target: {_SPAN}, name: string, score: double, core: boolean>>",
    "missing_topics": f"array<struct<clause: {_SPAN}, topic: {_SPAN}, source: string, score: double>>",
    "timeline": (
        f"struct<times: array<struct<span: {_SPAN}, value: string>>, events: array<{_EVENT}>, "
        "order: array<struct<first: int, relation: string, second: int>>, same: array<array<int>>>"
    ),
    "error": "string",
}
_RESULT = "_spacy_discourse"


def analyze(
    df: DataFrame,
    text_column: str = "text",
    date_column: str | None = None,
    *,
    lang: str | None = None,
    size: str = "sm",
    model: str | None = None,
) -> DataFrame:
    """`df` with one typed column per layer, and `error`: why a row's layers are null, or null itself.

    `lang`, `size` and `model` are as on the command line; the driver and every worker must have the model.
    """
    if taken := [name for name in df.columns if name.lower() in COLUMNS]:
        raise ValueError(
            f"The results would repeat the DataFrame's {', '.join(taken)}: rename or drop that first."
        )
    if (kind := df.select(text_column).dtypes[0][1]) != "string":
        raise TypeError(f"The column {text_column!r} holds {kind}, not string.")
    load_model(lang, size, model)  # A wrong model fails here and now, and not in every task.
    schema = ", ".join(f"{name} {kind}" for name, kind in COLUMNS.items())
    # Spark may evaluate a deterministic function again for each filter on its result.
    analyse = functions.udf(partial(_analyse, lang, size, model), schema, useArrow=False).asNondeterministic()
    # As a string, a timestamp has its day in the session's time zone and not in the worker's.
    day = functions.col(date_column) if date_column else functions.lit(None)
    results = df.withColumn(_RESULT, analyse(text_column, day.cast("string")))
    return results.select("*", f"{_RESULT}.*").drop(_RESULT)


def _analyse(
    lang: str | None, size: str, model: str | None, text: str | None, day: str | None
) -> dict[str, Any]:
    nlp = _worker_model(lang, size, model)
    if text is None:
        return {"error": "The text is null."}
    try:
        record = record_view(nlp(dated_doc(nlp, (text, day))))
    except Exception as error:  # One row must not end a corpus.
        return {"error": str(error)}
    return {name: record.get(name) for name in COLUMNS}


@cache
def _worker_model(lang: str | None, size: str, model: str | None) -> Language:
    """Spark runs a worker per core, so each takes one thread."""
    set_threads(1)
    return load_model(lang, size, model)
