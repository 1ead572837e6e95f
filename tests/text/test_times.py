import time
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_discourse.text.times import bounds, find_times

TUESDAY = date(2024, 3, 5)


def values(text, day=TUESDAY):
    return [mention.value for mention in find_times(text, day)]


def table(rows):
    return [row.split() for row in rows.strip().splitlines()]


def expected(cells):
    return [None if cell == "None" else cell for cell in cells]


@pytest.mark.parametrize(
    "row",
    table("""
    2019年7月8日 2019-07-08
    二〇一九年十二月三十一日 2019-12-31
    2019-07-08 2019-07-08
    2019/7/8 2019-07-08
    98年5月 1998-05
    民国三十八年 1949
    民国113年2月 2024-02
    公元618年 0618
    公元前221年 None
    2023年2月30日 None
    昨天 2024-03-04
    大后天 2024-03-08
    去年年底 2023
    今年春天 2024
    上个月中旬 2024-02
    上周 2024-W09
    上周五晚上 2024-03-01
    下星期天 2024-03-17
    本周末 2024-03-09/2024-03-10
    3月4日星期一 2024-03-04
    三年前 2021
    半年前 2023-09
    两周后 2024-W12
    十年前的今天 2014-03-05
    几天前 None
    两三年前 None
    日前 None
    去年第四季度 2023-Q4
    明年上半年 2025-H1
    去年前三季度 2023-Q1/2023-Q3
    上世纪八十年代 1980/1989
    1920年代末 1920/1929
    19世纪 1800/1899
    昨晚8点半 2024-03-04T20:30
    今晨7时许 2024-03-05T07:00
    昨天晚上12点 2024-03-05T00:00
    中午一点 2024-03-05T13:00
    4日14时28分04秒 2024-03-04T14:28
    下午3:05 2024-03-05T15:05
    十点零五分 2024-03-05T10:05
    三点一刻 2024-03-05T15:15
    3月1日至3日 2024-03-01/2024-03-03
    去年1-5月 2023-01/2023-05
    1月31到2月2日 2024-01-31/2024-02-02
    2019至2021年 2019/2021
    去年12月30日到1月2日 2023-12-30/2024-01-02
    昨天下午2点到4点 2024-03-04T14:00/2024-03-04T16:00
    昨晚11点至凌晨2点 2024-03-04T23:00/2024-03-05T02:00
    今年春节 2024-02-10
    除夕 2024-02-09
    去年中秋节 2023-09-29
    今年清明节 2024-04-04
    正月十五 2024-02-24
    大年初三 2024-02-12
    腊月廿三 2024-02-02
    2023年农历闰二月初一 2023-03-22
    农历2023年八月十六 2023-09-30
    今年正月 2024-02-10/2024-03-09
    去年国庆节 2023-10-01
    """),
    ids=lambda row: row[0],
)
def test_span_and_value(row):
    assert find_times(f"那是{row[0]}。", TUESDAY) == [(2, 2 + len(row[0]), *expected(row[1:]))]


@pytest.mark.parametrize(
    "row",
    table("""
    2010年3月31日他到任,次日开会,两天后离开,同年5月调走。 2010-03-31 2010-04-01 2010-04-03 2010-05
    2010年6月3日起航,15日靠岸。 2010-06-03 2010-06-15
    2010年12月28日起航,1月3日靠岸。 2010-12-28 2011-01-03
    2010年6月他到任,次日开会。 2010-06 None
    他2010年6月到任。发言人4日说他已辞职。 2010-06 2024-03-04
    1月份产量上升,高于去年同期。 2024-01 2023-01
    昨天下午3点起火,半小时后扑灭,5点解除封锁。 2024-03-04T15:00 2024-03-04T15:30 2024-03-04T17:00
    昨天桥塌了。桥建于1990年。当晚道路恢复。 2024-03-04 1990 2024-03-04
    部长周四表示将辞职。 2024-02-29
    部长将于周四访问智利。 2024-03-07
    部长周一将访问智利。 2024-03-11
    上周一开工,周三完工。 2024-02-26 2024-02-28
    工厂5月发生过火灾。 2023-05
    工厂计划1月投产。 2025-01
    消防员4日将大火扑灭。 2024-03-04
    报名15日前将截止。 2024-03-15
    主席4号宣布休会。 2024-03-04
    教练王九2月8日到任。 2024-02-08
    """),
    ids=lambda row: row[0],
)
def test_context(row):
    assert values(row[0]) == expected(row[1:])


@pytest.mark.parametrize(
    "text",
    """
    这十分重要 今后会好一点 请晚一点来 他坐3号线 住在5号楼 中山路12号,很近 他一时冲动 我提三点建议 指数涨了3点
    增长百分之三点五 他等了三年 工期五个月 睡了8小时 须在15日内答复 拘留十日 每周五开会 每天上午8点开门
    每年3月体检 一周一次 目前年产十吨 这说明天气不好 如今年轻人多 请注明日期 以21:19获胜 有2000年历史
    订了《今日美国》 电话是13920240305 版本1.2.3 神志清明 售价300日元 限3至5日内
    """.split(),  # noqa: SIM905
)
def test_lookalikes_durations_and_frequencies_are_no_times(text):
    assert values(text) == []


def test_nothing_is_counted_from_today():
    assert values("昨天下雨,周五放晴,5月开工,三年前立项,下午3点开会。", None) == [None] * 5


@pytest.mark.parametrize(
    "row",
    table("""
    【2007年6月7日讯】大桥昨天通车。 2007-06-07 2007-06-06
    某社北京2021年1月1日电(记者甲)大桥去年通车。 2021-01-01 2020
    某社北京3月5日电(记者甲)大桥昨天通车。 None None
    某社北京3月5日电(记者甲)大桥昨天通车,2022年3月1日已验收。 2022-03-05 2022-03-04 2022-03-01
    某社北京3月5日电大桥昨天通车。 None None
    某社北京2021年3月5日电大桥昨天通车。 2021-03-05 2021-03-04
    2021年3月5日电影上映,昨天下线。 2021-03-05 None
    """),
    ids=lambda row: row[0],
)
def test_a_dateline_serves_as_the_date(row):
    assert values(row[0], None) == expected(row[1:])


def test_the_given_date_beats_a_dateline():
    assert values("【2007年6月7日讯】大桥昨天通车。") == ["2007-06-07", "2024-03-04"]


@pytest.mark.parametrize(
    "row",
    table("""
    2024 2024-01-01 2025-01-01
    2024-H2 2024-07-01 2025-01-01
    2024-Q1 2024-01-01 2024-04-01
    2024-02 2024-02-01 2024-03-01
    2025-W01 2024-12-30 2025-01-06
    2024-02-29 2024-02-29 2024-03-01
    2024-03-05T07:00 2024-03-05T07:00 2024-03-05T07:01
    1980/1989 1980-01-01 1990-01-01
    2023-12/2024-01-02 2023-12-01 2024-01-03
    """),
    ids=lambda row: row[0],
)
def test_bounds(row):
    assert bounds(row[0]) == tuple(map(datetime.fromisoformat, row[1:]))


@pytest.mark.parametrize(
    "value",
    ["", "24", "0000", "2024-13", "2024-Q5", "2023-02-29", "2024-W54", "2024-03-05T07", "2024/", "2024/2020"],
)
def test_a_malformed_value_is_named(value):
    with pytest.raises(ValueError, match="Bad time value"):
        bounds(value)


PIECES = """
    0 1 3 12 30 59 2024 9999 一 二 十 廿 〇 两 半 几 多 千 年 月 日 号 点 时 分 个 天 周 小时
    季度 世纪 年代 前 后 上 下 今 去 昨 次
    当 同期 晚 下午 凌晨 农历 闰 腊 初 底 末 元 民国 公元
    春节 清明节 除夕 至 - : . , 。 的 将 了 电 讯 2024年 3月 5日 8点 周五
    、 Q1 H2 -07 今明 康熙 建于 出生 案发 那天 见 八九十年代 赛季
""".split()  # noqa: SIM905


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.none() | st.dates())
def test_mentions_are_in_order_and_their_values_are_valid(text, day):
    position = 0
    for start, end, value in find_times(text, day):
        assert position <= start < end <= len(text)
        position = end
        if value:
            first, last = bounds(value)
            assert first < last


@pytest.mark.parametrize("piece", ["1", "一", "1-", "1、", "《", "3月5日电,"])
def test_long_runs_take_no_longer_than_a_scan(piece):
    start = time.process_time()
    find_times(piece * (30_000 // len(piece)), None)
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    "row",
    table("""
    剧团去年成立。新戏将于5月9日首演。 2023 2024-05-09
    小店去年亏了本。店主1月改卖早点。 2023 2024-01
    桥去年8月动工。9月,桥墩立了起来。 2023-08 2023-09
    新线明年1月通车。施工队2月曾停过工。 2025-01 2024-02
    昨天客流比去年同期多。1月以来天气一直好。 2024-03-04 2023-03-04 2024-01
    这种虫最早在1月出现。 2024-01
    画展原定2月26日开幕。 2024-02-26
    昨天学校决定下周一停课。家长当晚收到了通知。 2024-03-04 2024-03-11 2024-03-04
    2月6日水管爆裂,两小时后修好,次日恢复供水。 2024-02-06 None 2024-02-07
    2月6日他交了稿,一周后得到答复。 2024-02-06 2024-02-13
    2021年果园丰收,比上年多三成,售价比上年低。 2021 2020 2020
    他在两支球队(1993-1996)踢过,2011赛季当了教练。 1993/1996 2011
    2012年第一季客人最多。 2012-Q1
    2000年以后村里通了车。 2000
    理事会上周开过会,听说明年换届。 2024-W09 2025
    金价前天下跌,而今天又涨了。 2024-03-03 2024-03-05
    泳池从下周一起关闭,本周五零时停售门票。 2024-03-11 2024-03-08T00:00
    """),
)
def test_news_leaves_its_background(row):
    assert values(row[0]) == expected(row[1:])


def test_a_decade_may_follow_the_last_year_of_an_undated_text():
    assert values("工厂建于1934年,60年代扩建过。", None) == ["1934", "1960/1969"]
