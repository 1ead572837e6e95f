"""What the shipped model says about plain cases, and the calls for users' own spans."""

import pytest
import spacy

import spacy_discourse
from spacy_discourse import to_dict
from spacy_discourse.results.labels import CATEGORY_OF, FRAME_RELATIONS, PDTB_CLASSES


@pytest.mark.parametrize(
    ("text", "subtype", "marking"),
    [
        ("因为路上堵车，所以他迟到了。", "cause", "full"),
        ("虽然天气很冷，但是孩子们玩得很开心。", "concession", "full"),
        ("你得早点出门，否则会错过航班。", "otherwise", "partial"),
        ("如果明天下雪，运动会就改期。", "hypothesis", "full"),
    ],
)
def test_marked_compounds(nlp, text, subtype, marking):
    (relation,) = nlp(text)._.compound_relations
    assert (relation.label, relation.subtype, relation.marking) == (CATEGORY_OF[subtype], subtype, marking)
    assert sum(relation.scores.values()) == pytest.approx(1)
    assert relation.score == max(relation.scores.values())


def test_speech_is_attribution_and_no_compound(nlp):
    doc = nlp("负责人表示，工程进展顺利。")
    assert [(r.label, r.roles) for r in doc._.frame_relations] == [("attribution", ("speaker", "content"))]
    assert doc._.compound_relations == []


def test_topics(nlp):
    assert [gap.completed for gap in nlp("小李走进教室，放下了书包。")._.missing_topics] == ["小李放下了书包"]
    assert [gap.source for gap in nlp("村口有一棵老槐树，长得又高又大。")._.missing_topics] == ["object"]


def test_the_documents_date_orders_events(nlp):
    doc = nlp.make_doc("代表团明天抵达上海。他们昨天参观了工厂。")
    doc._.document_date = "2024-03-05"
    events = [(event.trigger.text, event.time.value, event.status) for event in nlp(doc)._.timeline]
    assert events == [("参观", "2024-03-04", "happened"), ("抵达", "2024-03-06", "planned")]
    assert [time.value for time in nlp(doc.text)._.timeline.times] == [None, None]


@pytest.mark.parametrize("cue", ["没有", "未能", "险些", "可能", "涉嫌", "拒绝"])
def test_a_denied_or_doubted_event_is_no_fact_whatever_the_model_thinks(cue):
    nlp = spacy_discourse.load()
    component = nlp.get_pipe("event_timeline")
    head = component.task.head("event")
    head.model.get_param("output.b")[head.columns["status"].start + head.column_of["status"]["happened"]] = 30
    doc = nlp.make_doc(f"他{cue}离开，船沉没后获救。")
    triggers = [doc[len(cue) + 1 : len(cue) + 3], doc[-3:-1]]
    assert [event.status == "happened" for event in component.order(doc, triggers).events] == [False, True]


def test_cec_triggers_keep_a_compound_noun_whole():
    def triggers(style):
        nlp = spacy.blank("zh")
        nlp.add_pipe("event_timeline", config={"triggers": style})
        return [event.trigger.text for event in nlp("昨晚城东发生一起交通事故，两人受伤。")._.timeline.events]

    assert (triggers("default"), triggers("cec")) == (["事故", "受伤"], ["交通事故", "受伤"])
    with pytest.raises(ValueError, match="one of default, cec"):
        triggers("ace")


def test_english():
    nlp = spacy_discourse.load("en")
    doc = nlp("The shop was closed. However, we found another one.")
    assert [(r.label, r.connectives[0].text) for r in doc._.explicit_relations] == [("Comparison", "However")]
    assert (len(list(doc.sents)), doc._.timeline) == (2, None)


@pytest.mark.parametrize("word", ["But", "So", "Then", "However,", "As a result,", "Indeed,", "After all,"])
def test_a_word_that_opens_an_english_sentence_is_its_connective(word):
    doc = spacy_discourse.load("en")(f"The rain did not stop. {word} we walked home.")
    assert [r.connectives[0].text for r in doc._.explicit_relations] == [word.rstrip(",")]


def test_sentences(nlp):
    assert [s.text for s in nlp("涨了3.5%。“好！”他笑了。").sents] == ["涨了3.5%。", "“好！”", "他笑了。"]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("implicit_relation", PDTB_CLASSES),
        ("compound_relation", CATEGORY_OF.values()),
        ("frame_discourse", FRAME_RELATIONS),
    ],
)
@pytest.mark.parametrize("text", ["他说，去年三月，雨很大。桥塌了。", "，，。。！！？？；；、、……——"])
def test_classify_labels_any_two_spans(nlp, name, labels, text):
    doc = nlp.make_doc(text)
    pairs = [(doc[0:2], doc[3:7]), (doc[12:15], doc[0:1]), (doc[2:3], doc[11:12]), (doc[0:5], doc[2:9])]
    relations = nlp.get_pipe(name).classify(doc, pairs)
    assert [(r.arg1, r.arg2) for r in relations] == [tuple(sorted(pair)) for pair in pairs]
    assert all(r.label in labels and set(r.scores) == set(labels) for r in relations)
    assert name != "compound_relation" or all(CATEGORY_OF[r.subtype] == r.label for r in relations)
    assert doc._.clauses is None


def test_foreign_and_empty_spans_are_refused(nlp):
    doc, other = nlp.make_doc("下雨了，路很滑。"), nlp.make_doc("下雨了。")
    with pytest.raises(ValueError, match="another Doc"):
        nlp.get_pipe("compound_relation").classify(doc, [(other[:2], doc[4:7])])
    with pytest.raises(ValueError, match="empty"):
        nlp.get_pipe("event_timeline").order(doc, [doc[2:2]])


def test_order_gives_one_event_per_trigger(nlp):
    doc = nlp.make_doc("他2020年退休，1985年进厂。")
    timeline = nlp.get_pipe("event_timeline").order(doc, [doc[14:16], doc[6:8]])
    assert [event.trigger.text for event in timeline.events] == ["退休", "进厂"]
    assert timeline.relation(*timeline.events) == "after"
    assert len(nlp.get_pipe("event_timeline").order(doc, [])) == 0


def test_the_users_own_clauses_are_used(nlp):
    doc = nlp.make_doc("因为下雨所以比赛取消了")
    doc._.clauses = [doc[0:4], doc[4:]]
    (relation,) = nlp(doc)._.compound_relations
    assert (relation.arg1.text, relation.label) == ("因为下雨", "causal")
    assert len(nlp(doc.text)._.clauses) == 1


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.translate(str.maketrans("为车迟说会", "為車遲說會")),
        lambda text: text.translate(str.maketrans("，。", ",.")),
        " ".join,
        lambda text: f"\u3000\u3000{text[:13]}\r\n{text[13:]}",
    ],
)
def test_messy_text_gives_the_clean_texts_result(nlp, retype):
    text = "因为路上堵车，他迟到了半小时。老板说，下次会扣钱。"

    def summary(doc):
        return [(r.label, r.score, sum(map(str.isalnum, r.arg2.text))) for r in doc._.frame_relations]

    assert summary(nlp(retype(text))) == summary(nlp(text)) != []


def test_a_threshold_trades_recall_for_precision(nlp, written):
    strict = spacy_discourse.load()
    for name in strict.pipe_names[1:]:
        strict.get_pipe(name).threshold = 0.9
    text = written[0]["text"] + "天很蓝，他想起了什么，又忘了，风吹着，谁也没有出声。"
    everything, sure = to_dict(nlp(text)), to_dict(strict(text))
    for layer in ("implicit_relations", "compound_relations", "frames", "missing_topics"):
        assert sure[layer] == [entry for entry in everything[layer] if entry["score"] >= 0.9]
    assert all(event["score"] >= 0.9 for event in sure["timeline"]["events"])
    assert len(sure["implicit_relations"]) < len(everything["implicit_relations"])
