import os
import sys
from datetime import date

import pytest

import spacy_discourse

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


def test_two_workers_agree_with_one_process(spark):
    def worker_state():
        from spacy_discourse.jobs.model import components, load_model

        encoder = components(load_model(None, "sm", None))[0].backbone.encoder
        return (
            os.getpid(),
            load_model.cache_info().misses,
            encoder._session().get_session_options().intra_op_num_threads,
        )

    state = sql.functions.udf(lambda _: worker_state(), "array<int>", useArrow=False)
    results = analyze(spark.createDataFrame(ROWS, "id int, body string, day date"), "body", "day")
    assert results.columns == ["id", "body", "day", *COLUMNS]
    assert "subtype" in results.selectExpr("id", "inline(compound_relations)").columns
    rows = [row.asDict(recursive=True) for row in results.withColumn("state", state("error")).collect()]
    assert len({row["state"][0] for row in rows}) == 2
    assert [row["state"][1:] for row in rows] == [[1, 1]] * len(ROWS)
    assert (rows[1]["error"], rows.pop(1)["clauses"]) == ("The text is null.", None)
    docs = spacy_discourse.pipe_dated(spacy_discourse.load(), [row[1:] for row in ROWS if row[1] is not None])
    for row, doc in zip(rows, docs, strict=True):
        row["timeline"]["order"] = [list(edge.values()) for edge in row["timeline"]["order"]]
        assert {name: row[name] for name in COLUMNS} == {
            name: spacy_discourse.to_dict(doc).get(name) for name in COLUMNS
        }


def test_mistakes_are_refused_on_the_driver(spark):
    df = spark.createDataFrame([], "id int, text string")
    with pytest.raises(TypeError, match="'id' holds int"):
        analyze(df, "id")
    with pytest.raises(ValueError, match="repeat the DataFrame's error"):
        analyze(df.withColumnRenamed("id", "error"))
    with pytest.raises(ValueError, match="Cannot load the model"):
        analyze(df, model="no_such_model")
