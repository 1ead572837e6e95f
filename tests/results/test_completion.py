import pytest

from spacy_discourse.results.completion import complete


@pytest.mark.parametrize(
    ("clause", "completed"),
    [
        ("却没有来", "他却没有来"),
        ("所以没有来", "所以他没有来"),
        ("那么就别等了", "那么他就别等了"),
        ("并退还了押金", "他退还了押金"),
        ("并不知情", "他并不知情"),
        ("并非有意", "他并非有意"),
        ("因此事被处分", "他因此事被处分"),
        ("從而省下了錢", "他省下了錢"),
        ("以高分毕业", "他以高分毕业"),
        ("去了New\nYork的工\r\n厂", "他去了New York的工厂"),
    ],
)
def test_where_the_topic_goes(clause, completed):
    assert complete(clause, "他") == completed


def test_without_a_topic_no_word_goes():
    assert complete("并退还了押金", "") == "并退还了押金"
