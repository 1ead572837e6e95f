from spacy_discourse.results.record import check_record
from spacy_discourse.training.unmarking import model_judge, unmarked

TEXT = "雨很大，所以我们没去。但是呢，他去了，也带了伞。"


def span(words, text=TEXT):
    return [text.index(words), text.index(words) + len(words)]


def relation(first, second, label, *words, text=TEXT):
    spans = [span(word, text) for word in words]
    return {"arg1": span(first, text), "arg2": span(second, text), "label": label, "connectives": spans}


RECORD = {
    "version": 1,
    "lang": "zh",
    "text": TEXT,
    "implicit_relations": [],
    "explicit_relations": [
        relation("雨很大", "所以我们没去", "Contingency", "所以"),
        relation("我们没去", "他去了", "Comparison", "但是"),
        relation("他去了", "也带了伞", "Expansion", "也"),
    ],
}


def test_conjunctions_go_and_the_judge_drops_what_it_no_longer_sees():
    (copy,) = unmarked([RECORD], lambda text, pairs: [{"Contingency": 0.9, "Comparison": 0.1}] * len(pairs))
    check_record(copy)
    text = copy["text"]
    assert text == "雨很大，我们没去。他去了，也带了伞。"
    cause = relation("雨很大", "我们没去", "Contingency", text=text)
    assert copy["implicit_relations"] == [cause | {"inserted": "所以"}]
    assert copy["explicit_relations"] == [relation("他去了", "也带了伞", "Expansion", "也", text=text)]


def test_a_text_without_a_conjunction_gives_no_copy():
    record = RECORD | {"explicit_relations": RECORD["explicit_relations"][2:]}
    assert not list(unmarked([record], model_judge("sm")))


def test_a_shipped_model_can_judge():
    (copy,) = unmarked([RECORD], model_judge("sm"))
    assert copy["implicit_relations"][0]["label"] == "Contingency"
