import json
import os
import sys
from datetime import date

import pytest

import spacy_discourse
from spacy_discourse.results.record import LAYERS

sql = pytest.importorskip("pyspark.sql")

from spacy_discourse.spark import COLUMNS, analyze  # noqa: E402

ROWS = [
    (0, "昨天老王买了一辆车，是红色的，所以今天女儿笑了。", date(2024, 3, 5)),
    (1, None, None),
    (2, "", None),
    (3, "虽然下着雨😀，他还是出了门，先去银行，然后回家做饭。", None),
]


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        session = sql.SparkSession.builder.master("local[2]").config("spark.ui.enabled", False).getOrCreate()
        yield session
        session.stop()


def test_two_workers_agree_with_one_process(spark, monkeypatch):
    def analyse_and_tell(*arguments):
        """Runs in a worker, where nothing is patched, and adds that worker's state to `error`."""
        from spacy_discourse.jobs.model import components, load_model
        from spacy_discourse.spark import _analyse

        row = _analyse(*arguments)
        session = components(load_model(None, "sm", None))[0].backbone.encoder._session()
        loads, threads = load_model.cache_info().misses, session.get_session_options().intra_op_num_threads
        return {**row, "error": json.dumps([row["error"], os.getpid(), loads, threads])}

    monkeypatch.setattr("spacy_discourse.spark._analyse", analyse_and_tell)
    results = analyze(spark.createDataFrame(ROWS, "id int, body string, day date"), "body", "day")
    assert results.columns == ["id", "body", "day", *COLUMNS]
    assert "subtype" in results.selectExpr("id", "inline(compound_relations)").columns
    rows = [row.asDict(recursive=True) for row in results.collect()]
    errors, workers, loads, threads = zip(*(json.loads(row.pop("error")) for row in rows), strict=True)
    assert (len(set(workers)), set(loads), set(threads)) == (2, {1}, {1})
    assert (errors, rows.pop(1)["clauses"]) == ((None, "The text is null.", None, None), None)
    docs = spacy_discourse.pipe_dated(spacy_discourse.load(), [row[1:] for row in ROWS if row[1] is not None])
    for row, doc in zip(rows, docs, strict=True):
        row["timeline"]["order"] = [list(edge.values()) for edge in row["timeline"]["order"]]
        record = spacy_discourse.to_dict(doc)
        assert {name: row[name] for name in LAYERS} == {name: record[name] for name in LAYERS}


def test_mistakes_are_refused_on_the_driver(spark):
    df = spark.createDataFrame([], "id int, text string")
    with pytest.raises(TypeError, match="'id' holds int"):
        analyze(df, "id")
    with pytest.raises(ValueError, match="repeat the DataFrame's error"):
        analyze(df.withColumnRenamed("id", "error"))
    with pytest.raises(ValueError, match="Cannot load the model"):
        analyze(df, model="no_such_model")
