from hypothesis import given
from hypothesis import strategies as st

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


@given(
    st.lists(st.tuples(st.sampled_from(["", "所以", "但是，"]), st.integers(0, 2)), min_size=2, max_size=5)
)
def test_every_copy_is_a_valid_record_whose_arguments_keep_their_words(parts):
    clauses = ["甲乙丙丁戊"[number] + "走了"[:length] for number, (_, length) in enumerate(parts)]
    text = "嗯" + "。".join(word + clause for (word, _), clause in zip(parts, clauses, strict=True))
    explicit = []
    for (word, _), first, second in zip(parts[1:], clauses, clauses[1:], strict=False):
        start = text.index(second) - len(word)
        words = [[start, start + 2]] if word else []
        explicit.append(relation(first, second, "Comparison", text=text) | {"connectives": words})
    record = RECORD | {"text": text, "explicit_relations": explicit}
    for copy in unmarked([record], lambda text, pairs: [{"Comparison": 1}] * len(pairs)):
        check_record(copy)
        found = [r for layer in ("implicit_relations", "explicit_relations") for r in copy[layer]]
        assert {copy["text"][slice(*r["arg1"])] for r in found} == set(clauses[:-1])
