import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.corpora.base import digest, split_by_hash
from spacy_discourse.corpora.prose import from_markdown, from_typescript, tidy
from spacy_discourse.corpora.raw import RAW, luxun_narratives


def write(root, path, content):
    file = root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def only(name, root):
    (record,) = RAW[name](root)
    return record


def test_government_report_loses_link_breaks_and_licence(tmp_path):
    content = "我们修订了\n渡口条例\n，效果很好。\n\n\n明年再修两座桥。\n\n这部作品在某地属于公有领域。"
    write(tmp_path, "aldohemsn+chinese-political-corpora/a.jsonl", {"title": "报告", "content": content})
    record = only("government-reports", tmp_path)
    assert record["text"] == "我们修订了渡口条例，效果很好。\n明年再修两座桥。"
    assert record["meta"]["document"] == digest("a.jsonl#报告")


@pytest.mark.parametrize(
    ("simplified", "traditional"), [("风车", "風車"), ("灯笼", "燈籠"), ("马车", "馬車")]
)
def test_an_article_has_one_split_in_every_corpus(tmp_path, simplified, traditional):
    page = {"id": "1", "title": simplified, "text": f"{simplified}\n\n它（；）很常见。"}
    write(tmp_path, "XZJIsme+didide-BERT/data/wiki_zh/AA/wiki_00", page)
    files = {
        "ymcui+cmrc2018/squad-style-data/a.json": simplified,
        "DRCKnowledgeTeam+DRCD/DRCD_dev.json": traditional,
    }
    for path, title in files.items():
        write(
            tmp_path, path, {"data": [{"id": "7", "title": title, "paragraphs": [{"context": "它很常见。"}]}]}
        )
    records = [only(name, tmp_path) for name in ("wikipedia", "cmrc2018", "drcd")]
    assert {(r["text"], r["meta"]["split"]) for r in records} == {("它很常见。", split_by_hash(simplified))}


def test_court_case_keeps_prose_and_mends_quotations(tmp_path):
    case = "# 标题\n\n<!-- INFO END -->\n\n## 关键词\n\n租赁。\n\n## 案情\n\n写明：“不退。\n\n”租客不服。"
    write(tmp_path, "LawRefBook+Laws/案例/租赁/甲案.md", case)
    write(tmp_path, "LawRefBook+Laws/案例/租赁/_index.md", "目录。")
    assert only("court-cases", tmp_path)["text"] == "写明：“不退。”\n租客不服。"


def test_luxun_is_unwrapped_and_loses_its_notes(tmp_path):
    story = "```\n 渡口\n\n    船夫〔１〕把缆绳解开，回头望\n了一眼。\n    天亮了⑵。\n\n〔１〕　本篇略。\n```"
    write(tmp_path, "Ac-heron+luxun/全集/呐喊/渡口.md", story)
    assert only("luxun", tmp_path)["text"] == "船夫把缆绳解开，回头望了一眼。\n天亮了。"
    for path in ("呐喊/自序", "彷徨/小引", "故事新编/序言", "朝花夕拾/后记"):
        write(tmp_path, f"Ac-heron+luxun/全集/{path}.md", "几句闲话。")
    assert luxun_narratives(tmp_path) == {digest("全集/呐喊/渡口.md")}


def test_lctt_loses_markup_code_and_credits(tmp_path):
    article = (
        '[#]: subject: "Kite"\n\n标题\n======\n![][0]\n# 安装\n先下载 [Kite Pro][1]，**再**运行 `kite`。\n\n'
        "```\n这是代码。\n```\n\n  * 一个列表项。\n\n> 它很快。\n\n-----\n\nvia: somewhere\n\n作者：某人"
    )
    write(tmp_path, "LCTT+TranslateProject/published/202203/20220305 Kite.md", article)
    record = only("lctt", tmp_path)
    assert (record["text"], record["date"]) == ("先下载Kite Pro，再运行kite。\n它很快。", "2022-03-05")


def test_abstracts_and_unseen_news(tmp_path):
    write(tmp_path, "ydli-ai+CSL/benchmark/ts/dev.tsv", "to title\t测了水温,结果偏高.\t水温\n")
    write(tmp_path, "MicrosoftTranslator+NTREX/NTREX-128/a.zho-CN.txt", "桥通车了。\n市民很高兴。\n")
    assert only("csl", tmp_path)["text"] == "测了水温,结果偏高."
    news = only("ntrex", tmp_path)
    assert (news["text"], news["meta"]["split"]) == ("桥通车了。\n市民很高兴。", "test")


@pytest.mark.parametrize("name", RAW)
def test_a_missing_corpus_is_an_error(tmp_path, name):
    with pytest.raises(FileNotFoundError, match="No file matches"):
        list(RAW[name](tmp_path))


@given(st.text("山水，。 \n\u3000a*`[]()#>〔１〕"))
def test_paragraphs_are_single_lines_and_tidy_is_stable(text):
    for paragraph in from_markdown(text) + from_typescript(text):
        assert "\n" not in paragraph
        assert tidy(tidy(paragraph)) == tidy(paragraph)
