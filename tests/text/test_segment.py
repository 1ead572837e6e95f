import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.text.normalize import normalize
from spacy_discourse.text.segment import segment

MESSY = st.text("我們说道著了 \u3000\n\r\t，。！？；：、“”\"'（）《》….,:3１aB\u200b😀", max_size=60)


def sentences(text, lang="zh"):
    clauses, found = segment(text, lang)
    return [[text[slice(*clauses[i])] for i in sentence] for sentence in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨停了，我们出发；他留下。好吗？", [["雨停了", "我们出发", "他留下"], ["好吗"]]),
        ("涨了3.5%，共1,200元。", [["涨了3.5%", "共1,200元"]]),
        ("苹果、梨都有（不多，够吃）。", [["苹果、梨都有（不多，够吃）"]]),
        ("他读《你好，明天》，10:30才睡。", [["他读《你好，明天》", "10:30才睡"]]),
        ("见https://example.org/a?b=1,2，再说。", [["见https://example.org/a?b=1,2", "再说"]]),
        ("她说：“走吧，天黑了。”我没动。", [["她说", "走吧", "天黑了"], ["我没动"]]),
        ("“走吧，”她说。", [["走吧", "她说"]]),
        ("这就是“新办法”。", [["这就是“新办法”"]]),
        ("办法有两个：借或租。", [["办法有两个：借或租"]]),
        ("他想了想……算了。", [["他想了想……算了"]]),
        ("雨停了,我们出发.他留下!", [["雨停了", "我们出发"], ["他留下"]]),
        (
            "通知\n明天停水，请大家今晚提前把水接好放在家里。",
            [["通知"], ["明天停水", "请大家今晚提前把水接好放在家里"]],
        ),
        ("他改用Linux.第二天就会了.", [["他改用Linux"], ["第二天就会了"]]),
        ("余额是750.他很着急.", [["余额是750"], ["他很着急"]]),
        ("把它存成.md文件，放进.config目录。", [["把它存成.md文件", "放进.config目录"]]),
        ("他读过Lee v. Wang案，也认识Dr.林。", [["他读过Lee v. Wang案", "也认识Dr.林"]]),
        ("1.找到J.史密斯。", [["1.找到J.史密斯"]]),
        (
            "他们在第二天的上午赶到了城南的体\n育馆去看NBA China Games\n的比赛。",
            [["他们在第二天的上午赶到了城南的体\n育馆去看NBA China Games\n的比赛"]],
        ),
        ("人口过万。[1][2]去年又涨了。", [["人口过万"], ["去年又涨了"]]),
        ("他走了。（外面在下雨。）她很担心。", [["他走了"], ["（外面在下雨。）"], ["她很担心"]]),
        (
            "我下午去了一趟超市买东西\n你明天有没有时间过来一下",
            [["我下午去了一趟超市买东西"], ["你明天有没有时间过来一下"]],
        ),
        ("这家公司去年全年的利润增速是\n-3.2%。", [["这家公司去年全年的利润增速是\n-3.2%"]]),
        ("苹果\n香蕉\n橘子", [["苹果"], ["香蕉"], ["橘子"]]),
        ("昨天夜里下了一场很大很大的雨，路\n上全是水。", [["昨天夜里下了一场很大很大的雨", "路\n上全是水"]]),
        ("，。！😀", []),
        ("", []),
    ],
)
def test_chinese(text, expected):
    assert sentences(text) == expected


def test_english_clauses_are_sentences_and_their_strong_parts():
    text = 'Dr. Wu paid 3.5 euros, then left; we stayed. She said: "Fine." Why?'
    assert sentences(text, "en") == [
        ["Dr. Wu paid 3.5 euros, then left", "we stayed"],
        ["She said", "Fine"],
        ["Why"],
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Acme Corp. Chairman Lee spoke at 5 p.m. Monday.", 1),
        ("Lt. Col. J. Park moved to No. 5 in Jan. 2020.", 1),
        ("We met at 5 p.m. Then we ate.", 2),
        ("So did I. They said no. No. Never.", 4),
        ("'I am tired.' He left.", 2),
        ("It rained.[1] We stayed.", 2),
        ("Prices rose. $5 was the least.", 2),
    ],
)
def test_english_full_stops(text, count):
    assert len(sentences(text, "en")) == count


@pytest.mark.parametrize(
    "typed",
    [
        "他笑著說：「漲了５％，很好。」",
        '他笑着说:"涨了5%,很好."',
        "\ufeff\u3000\u3000他 笑着 说 ： “ 涨 了 5 % ， 很 好 。 ”\r\n",
    ],
)
def test_ways_of_typing_read_alike(typed):
    assert normalize(typed).text == "他笑着说:“涨了5%,很好。”"


def test_an_unclosed_quotation_does_not_turn_later_ones_round():
    assert normalize('他说:"好。\n她问:"行吗?"').text == "他说:“好。\n她问:“行吗?”"


def test_latin_words_keep_their_spaces():
    assert normalize("他用 Arch  Linux 工作").text == "他用Arch Linux工作"


@given(MESSY)
def test_offsets_lead_back_to_the_users_text(text):
    normalized = normalize(text)
    assert len(normalized.sources) == len(normalized.text)
    assert normalized.sources.tolist() == sorted(set(normalized.sources.tolist()))
    for start in range(len(normalized.text)):
        assert normalized.from_source(normalized.to_source((start, start + 1))) == (start, start + 1)


@given(MESSY, st.sampled_from(["zh", "en"]))
def test_clauses_are_in_order_and_lose_no_word(text, lang):
    clauses, found = segment(text, lang)
    edges = [edge for clause in clauses for edge in clause]
    assert edges == sorted(edges)
    assert [i for sentence in found for i in sentence] == list(range(len(clauses)))
    inside = "".join(text[start:end] for start, end in clauses)
    assert list(filter(str.isalnum, inside)) == list(filter(str.isalnum, text))
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in clauses)
