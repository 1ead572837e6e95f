"""Each reader, on a tiny sample in its corpus's format."""

import json

import pytest

from spacy_discourse.corpora.base import split_by_hash
from spacy_discourse.corpora.labelled import LABELLED


@pytest.fixture
def read(tmp_path):
    def write_and_read(corpus, folder, files):
        for name, content in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode())
        return list(LABELLED[corpus](tmp_path))

    return write_and_read


def table(*rows):
    return "".join("\t".join(row.split()) + "\n" for row in rows)


def pairs(record, layer):
    text = record["text"]
    return [(text[slice(*each["arg1"])], text[slice(*each["arg2"])], each["label"]) for each in record[layer]]


@pytest.mark.parametrize("corpus", LABELLED)
def test_a_missing_corpus_is_an_error(corpus, tmp_path):
    with pytest.raises(FileNotFoundError, match="Fetch the corpora"):
        list(LABELLED[corpus](tmp_path))


def test_cec(read):
    article = """<Body><Title>{}</Title><ReportTime>2021-4-6 09:30</ReportTime><Content>
      <Paragraph><Sentence> <Event eid="e1"> <Time>昨夜</Time> 柴房 <Denoter type="emergency">起火</Denoter>
      </Event> 。</Sentence></Paragraph>
      <Paragraph><Event eid="e2">邻居 <Denoter type="movement">赶来</Denoter></Event> 。</Paragraph></Content>
      <eRelation relType="Follow" bevent_eid="e1" aevent_eid="e2"/>
      <eRelation relType="Follow" bevent_eid="e1" aevent_eid="e"/></Body>"""
    titles = [f"柴房{number}" for number in range(20)]
    records = read(
        "cec", "daselab+CEC-Corpus/CEC/火灾", {f"{title}.xml": article.format(title) for title in titles}
    )
    assert len(set(map(split_by_hash, titles))) > len({record["meta"]["split"] for record in records}) == 1
    record = records[0]
    assert (record["text"], record["date"]) == ("昨夜柴房起火。\n邻居赶来。", "2021-04-06")
    assert record["meta"]["topic"] == "fire"
    assert record["timeline"] == {
        "times": [{"span": [0, 2]}],
        "events": [
            {"trigger": [4, 6], "type": "emergency", "time": 0},
            {"trigger": [10, 12], "type": "movement"},
        ],
        "order": [[0, "before", 1]],
        "same": [],
    }


def test_temporal_trees(read):
    text = "filename:n1\n渡轮\n\n【 2020年 1月 2日 讯 】\n\n昨天 渡轮 停航 ， 此前 起 雾 ， 乘客 等候 。\n\n"
    tree = table(
        "n1 4 0 0 Timex-RelativeConcrete -1 -1 -1 DCT",
        "n1 4 2 2 Event 4 0 0 Depend-on",
        "n1 4 5 6 Event 4 2 2 after",
        "n1 4 9 9 State 4 2 2 overlap",
    )
    folder = "yuchenz+structured_temporal_relations_corpus/news_data"
    [record] = read("wikinews", folder, {"wikinews.dev.txt": text, "wikinews.dev.tdt": tree})
    assert record["text"] == "渡轮\n【2020年1月2日讯】\n昨天渡轮停航，此前起雾，乘客等候。"
    assert (record["date"], record["meta"]["split"]) == ("2020-01-02", "dev")
    events = record["timeline"]["events"]
    assert [record["text"][slice(*event["trigger"])] for event in events] == ["停航", "起雾", "等候"]
    assert [event.get("time") for event in events] == [0, None, None]
    assert record["timeline"]["order"] == [[0, "overlap", 2], [1, "before", 0]]


def test_ted_cdb_counts_the_byte_order_mark_and_crlf_as_one(read):
    annotation = "Implicit|||||||所以|Contingency.Cause.Result||||||1..6||||||9..14|\n"
    files = {"raw/tokens/88.txt  ": "\ufeff水 开 了 。\r\n壶 响 了 。", "Ann/tokens/88.txt  ": annotation}
    [record] = read("ted-cdb", "wanqiulong0923+TED-CDB/TED_CDB_Data", files)
    assert (record["text"], record["meta"]["split"]) == ("水开了。壶响了。", "dev")
    assert pairs(record, "implicit_relations") == [("水开了", "壶响了", "Contingency")]


def test_gdtb(read):
    files = {
        "splits.md": "# Splits\n\n## test2\n\n  * X_poetry_a\n\n## train\n",
        "rst/gdtb/pdtb/raw/00/X_poetry_a": "It 's wet . We stay in .",
        "rst/gdtb/pdtb/gold/00/X_poetry_a": "Implicit|||||||so|Contingency||||||0..11||||||12..24|",
    }
    [record] = read("gdtb", "amir-zeldes+gum", files)
    assert (record["meta"]["corpus"], record["meta"]["split"], record["lang"]) == ("gdtb-ood", "test", "en")
    assert pairs(record, "implicit_relations") == [("It's wet", "We stay in", "Contingency")]


def test_discogem(read):
    items = "\ufeffGenre,Itemid,SemClass,Arg1_RawText,Arg2_RawText\n"
    items += "novel,a,reason, Pip woke. He hid.,It hailed. Mo slept."
    files = {
        "DiscoGeMcorpus_annotations_nonwide.csv": items,
        "DiscoGeMcorpus_datasplits.csv": "itemid,split\na,dev",
    }
    [record] = read("discogem", "merelscholman+DiscoGeM/DiscoGeM_corpus", files)
    assert record["text"] == "Pip woke. He hid. It hailed. Mo slept."
    assert pairs(record, "implicit_relations") == [("He hid", "It hailed", "Contingency")]
    assert record["implicit_relations"][0]["roles"] == ["effect", "cause"]


def test_cedcc(read):
    def row(paragraph, indices, texts, relation, kind):
        sides = [
            {"Idx": paragraph, "sentenceIdx": i, "Text": text} for i, text in zip(indices, texts, strict=True)
        ]
        return {
            "ID": "7",
            "sentence1": sides[0],
            "sentence2": sides[1],
            "Relation": relation,
            "RelationType": kind,
        }

    rows = [
        row("1", "01", ["我种了豆子。", "芽很细，却很直。"], "顺承关系", "隐式"),
        row("1", "11", ["芽很细，", "却很直。"], "转折关系", "显式"),
        row("0", "01", ["那是四月。", "院里有空地。"], "背景关系", "隐式"),
    ]
    [record] = read(
        "cedcc", "cubenlp+CEDCC_corpus/baselines/DRR/data/sentence", {"test.json": json.dumps(rows)}
    )
    assert record["text"] == "那是四月。院里有空地。\n我种了豆子。芽很细，却很直。"
    expected = [("我种了豆子", "芽很细，却很直", "succession"), ("芽很细", "却很直", "contrast")]
    assert pairs(record, "frame_relations") == expected
    assert [relation["marked"] for relation in record["frame_relations"]] == [False, True]


def test_gcdt(read):
    text = (
        '<text id="a">\n烤饼\n\n<section>\n饼焦了，因为火太旺。-LSB-1-RSB-\n她说要重做。\n</section>\n</text>'
    )
    tree = """<rst><header><relations><rel name="joint-sequence" type="multinuc"/></relations></header><body>
      <segment id="1" parent="8" relname="organization-heading">烤饼</segment>
      <segment id="2" parent="6" relname="span">饼 焦 了 ，</segment>
      <segment id="3" parent="2" relname="causal-cause">因为 火 太 旺 。 -LSB- 1 -RSB-</segment>
      <segment id="4" parent="5" relname="attribution-positive">她 说</segment>
      <segment id="5" parent="7" relname="span">要 重做 。</segment>
      <group id="6" type="span" parent="8" relname="joint-sequence"/>
      <group id="7" type="span" parent="8" relname="joint-sequence"/>
      <group id="8" type="multinuc"/></body></rst>"""
    files = {
        "xml/dev/gcdt_whow_a.xml": text,
        "xml/double/gcdt_whow_a.xml": text,
        "rs3/dev/gcdt_whow_a.rs3": tree,
    }
    [record] = read("gcdt", "logan-siyao-peng+GCDT/data", files)
    assert (record["text"], record["meta"]["genre"]) == ("烤饼\n饼焦了，因为火太旺。她说要重做。", "howto")
    expected = [("饼焦了", "因为火太旺", "cause"), ("饼焦了，因为火太旺", "她说要重做", "succession")]
    assert pairs(record, "frame_relations") == expected
    assert [each["roles"] for each in record["frame_relations"]] == [
        ["effect", "cause"],
        ["earlier", "later"],
    ]


def test_semeval(read):
    graph = table(
        "1 胖 _ _ _ _ 2 Desc",
        "2 鹅 _ _ _ _ 3 Agt",
        "2 鹅 _ _ _ _ 5 Agt",
        "3 上岸 _ _ _ _ 0 Root",
        "4 ， _ _ _ _ 3 mPunc",
        "5 啄草 _ _ _ _ 3 eSucc",
    )
    [record] = read("semeval", "HIT-SCIR+SemEval-2016/validation", {"text.valid.conll": graph})
    assert record["compound_relations"] == [
        {"arg1": [0, 4], "arg2": [5, 7], "label": "coordinate", "subtype": "succession"}
    ]
    assert record["missing_topics"] == [{"clause": [5, 7], "topic": [0, 2], "source": "subject"}]


def test_cfn(read):
    targets = [("到达", 3, 4), ("意愿", 1, 2)]
    rows = [
        {"text": "鹅打算回到河边。", "frame": name, "target": {"start": a, "end": b}}
        for name, a, b in targets
    ]
    [record] = read(
        "cfn", "masterpen+Chinese-Frame-Semantic-Parsing/ccl-cfn", {"cfn-dev.json": json.dumps(rows)}
    )
    assert record["frames"] == [{"target": [1, 3], "name": "意愿"}, {"target": [3, 5], "name": "到达"}]


def test_mzprt(read):
    files = dict.fromkeys(["Baidu_knows.zh", "Movie_Subtitle_test.zh"], "")
    files["Government_Report.zh"] = "[doc]\n<我们>_S多种树。\n"
    files["Web_Fiction_valid.zh"] = "[doc]\n鹅抖抖<它的>_Pa毛，<它>_S上了岸，后来<它>_S睡了。\n"
    [record] = read("mzprt", "longyuewangdcu+mZPRT/1_testset_mzprt/raw", files)
    assert (record["text"], record["missing_topics"]) == (
        "鹅抖抖毛，上了岸，后来睡了。",
        [{"clause": [5, 8]}],
    )


def test_ud(read):
    sentence = "# sent_id = s1\n# text = 白鹅叫Big Mo\n" + table("1 白鹅", "2 叫", "3 Big", "4 Mo")
    [record] = read("ud", "UniversalDependencies+UD_Chinese-GSDSimp", {"zh-dev.conllu": sentence})
    assert (record["words"], record["meta"]["split"]) == ([[0, 2], [2, 3], [3, 6], [7, 9]], "test")
