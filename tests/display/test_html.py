import re
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from spacy_discourse import render
from spacy_discourse.display import html


def parse(doc, labels="en"):
    """Strictly, so that any unescaped or unbalanced markup fails."""
    return ElementTree.fromstring(html.format_doc(doc, labels, '"key'))


def text_of(element):
    return "".join(element.itertext())


def test_the_text_is_whole_with_topics_in_place(doc):
    lines = parse(doc).findall(".//p[@class='sd-clause']/span")
    assert "".join(map(text_of, lines)) == doc.text.replace("是红色的", "一辆车是红色的")
    assert [text_of(mark) for line in lines for mark in line.iter("mark")] == ["所以"]


def test_a_missing_topic_follows_a_conjunction_and_links_to_its_source(make_doc):
    gaps = [{"clause": [5, 9], "topic": [0, 2], "source": "subject"}]
    article = parse(make_doc(text="小陈病了，所以没来。", missing_topics=gaps))
    assert text_of(article.findall(".//p/span")[1]) == "所以小陈没来。"
    assert text_of(article.find(f".//*[@id='{article.find('.//a').get('href')[1:]}']")) == "小陈"


def test_tree_frames_and_timeline(doc):
    article = parse(doc, "zh")
    outer = article.find(".//div[@class='sd-node']")
    assert text_of(outer.find("div[@class='sd-link sd-bracket']")) == "因果类/因果 0.90 因果 依存"
    tips = {text_of(word): word.get("data-frame") for word in article.findall(".//*[@data-frame]")}
    assert tips == {"买": "购买 · 核心", "笑": "未命名"}
    assert [text_of(event) for event in article.findall(".//li//a")] == ["考", "买", "笑"]


def test_a_page_is_self_contained_and_can_be_streamed(doc):
    page = render([doc, doc], page=True)
    articles = [html.format_doc(doc, "en", key) for key in range(2)]
    assert page == "".join([html.page_start("en"), *articles, html.page_end()])
    assert not re.search(r"<script|<link|src=|url\(|https?:", page)


def test_links_stay_inside_their_own_fragment(doc):
    markup = render([doc, doc]) + render(doc)
    ids = re.findall(r' id="(.*?)"', markup)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(.*?)"', markup)) <= set(ids)


def test_markup_stays_text(hostile_doc):
    article = parse(hostile_doc)
    assert article.find(".//script") is None
    assert "<script>" in text_of(article)
    assert "<title>&lt;/title&gt;</title>" in html.page_start("en", "</title>")


def test_empty_layers_are_named(make_doc):
    doc = make_doc(text="起风了。", frame_relations=[], frames=[], timeline={"events": []})
    remarks = [text_of(p) for p in parse(doc).findall(".//p[@class='sd-remark']")]
    assert remarks == ["frame: no relations found", "Frames: none found", "no events found"]
    assert "Clauses: none found" in text_of(parse(make_doc(text=" ", clauses=[])))


def test_a_deep_tree_stays_small(deep_doc):
    assert len(html.format_doc(deep_doc)) < 100 * len(deep_doc.text)


def test_a_notebook_shows_the_markup(doc, monkeypatch):
    shown = []
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(HTML=str, display=shown.append))
    assert render(doc, jupyter=True) is None
    assert "<mark>所以</mark>" in shown[0]


def test_bad_input(doc):
    with pytest.raises(TypeError, match="not str"):
        render("起风了。")
    with pytest.raises(ValueError, match="choose from en, zh"):
        render([], labels="fr")
