import csv
import gzip
import io
import json
import re
import tracemalloc
from datetime import date

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from spacy_discourse.jobs.documents import read_documents
from spacy_discourse.jobs.items import Problem
from spacy_discourse.jobs.options import Options
from spacy_discourse.jobs.tables import read_table

TEXT = "因為昨天下了一場大雨，所以我們沒有去公園，只好在家裡看書。\r\n"
DAY = date(2024, 3, 5)


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Documents as (id, text, date), and problems as their messages."""
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        items = read_documents(name, Options(**options), 1_000_000)
        return [str(item) if isinstance(item, Problem) else (item.id, item.text, item.date) for item in items]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "big5", "utf-16", "utf-16-be"])
def test_encodings(read, encoding):
    assert read("a.txt", TEXT.encode(encoding)) == [("a.txt", TEXT, None)]
    assert read("a.txt.gz", gzip.compress(TEXT.encode(encoding)), encoding=encoding)[0][1] == TEXT


def test_a_long_ascii_start_is_still_utf_8(read):
    assert read("a.txt", "a" * 300_000 + TEXT)[0][1].endswith(TEXT)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.4\n1 0 obj\n", "binary file (application/pdf)"),
        ("a.docx", b"PK\x03\x04\x14\0\0\0\x08\0", "binary file"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file (image/png)"),
        ("a.txt", TEXT.encode() + b"\xff" + TEXT.encode(), "not valid utf-8"),
        ("a.gz", gzip.compress(TEXT.encode())[:-9], "ended before"),
        ("a.gz", TEXT, "Not a gzipped file"),
        ("a.json", '[\n{"text": "雨"}\n]', "one whole object on each line"),
        ("a.csv", "标题\n编号,新闻\n1,雨\n", "line 2 has '编号', '新闻'"),
        ("a.csv", "正文,内容\n雨,雪\n", "'正文' and '内容' could each be the text"),
        ("a.csv", "id,type,message\n1,text,雨\n2,text,雪\n", "line 1 has 'id', 'type', 'message'"),
        ("a.csv", "id,评论\n1,价格，内容，服务都好\n2,太贵，不好\n", "line 1 has 'id', '评论'"),
        ("a.csv", "评论\n内容\n价格，内容，服务都好\n", "no header has a column 'text'"),
        ("a.csv", "text,text\n雨,雪\n", "could each be the text"),
    ],
    ids=range(13),
)
def test_an_unreadable_file_gets_one_line(read, name, content, cause):
    [message] = read(name, content)
    assert message.startswith(f"{name}: ") and cause in message and "\n" not in message


@pytest.mark.parametrize(
    "content",
    [
        "id,text,date\n07,雨停了，天晴了,2024-03-05\n",
        "sep=;\r\n ID ;Text;DATE;;\r\n;;;;\r\n\r\n07;雨停了，天晴了;2024/3/5;;\r\n",
        "三月新闻, text 版\n\n编号\t正文\t日期\r07\t雨停了，天晴了\t2024年3月5日",
        "内容,三月新闻,\n编号,日期,正文\n07,2024-03-05,雨停了，天晴了\n",
        '\ufeff"id","text","date"\n07,雨停了，天晴了,20240305.0\n\ufeffid,text,date\n',
        'id, text, date\n07, "雨停了，天晴了", 2024-03-05 08:00\nid, text, date\n',
    ],
)
def test_tables_as_people_save_them(read, content):
    assert read("a.csv", content) == [("07", "雨停了，天晴了", DAY)]


def test_tabs_without_quoting(read):
    items = read("a.tsv", 'id\ttext\n1\t"双减"落地了\n2\t"雨\n3\t雪\n4\t风"\n')
    assert [items[0], *items[2:]] == [("1", '"双减"落地了', None), ("3", "雪", None), ("4", '风"', None)]
    assert items[1].startswith("a.tsv, line 3: a quotation mark is unclosed or stray")


def test_named_columns_and_the_fallback_date(read):
    table = "key,text,story,day,date\nk,雪,雨,,soon\n"
    assert read("a.csv", table, text_column="Story", id_column="key", date_column="day", date=DAY) == [
        ("k", "雨", DAY)
    ]
    assert read("a.csv", table, date_column="") == [("a.csv#1", "雪", None)]
    assert "no 'when' for --date-column" in read("a.csv", table, date_column="when")[0]


def test_bad_rows_cost_only_themselves(read):
    items = read("a.csv", 'id,text,date\n1,"雨\n雪",\n2,雨,05/03/2024\n3,雨,雪,风\n4,"雨,\n5,风,\n')
    assert (items[0], items[4]) == (("1", "雨\n雪", None), ("5", "风", None))
    assert items[1].startswith("a.csv, line 4: Cannot read the date '05/03/2024'")
    assert items[2].startswith("a.csv, line 5: the header has 3 cells and this row has 4")
    assert items[3].startswith("a.csv, line 6: a quotation mark is unclosed")


def test_bad_lines_cost_only_themselves(read):
    bad = [b"{", b"[1]", b'{"text": null}', b'{"title": "a"}', b'{"text": "\\ud83d"}', b'{"text": "\xff"}']
    bad += [b'{"text": "a", "id": NaN}', b'{"text": "a", "date": "2024-02-30"}', b"[" * 100_000]
    good = json.dumps({"id": 0, "text": TEXT, "date": 20240305}, ensure_ascii=False).encode()
    first, *messages, last = read("a.jsonl", b"\n".join([good, *bad, b"", good]))
    assert first == last == (0, TEXT, DAY)
    assert [message.split(":")[0] for message in messages] == [
        f"a.jsonl, line {line}" for line in range(2, 11)
    ]


@given(st.lists(st.text('雨,;\t" \r\n', max_size=8), max_size=5), st.sampled_from(",;\t|"))
def test_whatever_csv_writes_is_read_back(texts, separator):
    # In a tab-separated cell, a line that holds a tab looks like a row, and is reported.
    assume(separator != "\t" or not any(re.search("[\r\n].*\t", text) for text in texts))
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    file.seek(0)
    assert [values["text"] for _, values in read_table(file, Options(), tabs=False)] == texts


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.txt", TEXT), ("a.jsonl", json.dumps({"text": TEXT * 50}) + "\n")],
    ids=["text", "jsonl"],
)
def test_memory_does_not_grow_with_the_file(tmp_path, name, line):
    def peak(megabytes):
        (tmp_path / name).write_bytes(line.encode() * (megabytes * 1_000_000 // len(line.encode())))
        tracemalloc.start()
        assert (
            sum(len(item.text) for item in read_documents(str(tmp_path / name), Options(), 50_000)) > 100_000
        )
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak(1) + 1_000_000 > peak(10)
