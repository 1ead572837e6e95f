"""Semantic classes from a word, its last character and its tag. The paper's were assigned by people."""

from collections.abc import Mapping, Sequence

from .parse import Word

# Model-written. A class holds whole words, and, after a hyphen, word endings.
_NOUNS = {
    "person": """
        我 你 您 他 她 我们 你们 他们 她们 咱们 大家 自己 谁 孩子 儿子 妻子 男子 女子 丈夫 朋友 警察 先生
        学生 医生 专家 作家 科学家 教授 老板 主任 -人 -者 -员 -师 -们 -民 -长 -士 -客 -工 -兵 -徒 -友 -亲
        -父 -母 -哥 -姐 -弟 -妹 -爷 -奶 -叔 -娘 -妈 -爸 -孩 -王 -官
        """,
    "organisation": """
        公司 政府 企业 国家 学校 大学 医院 法院 银行 单位 部门 机构 警方 -局 -队 -厂 -团 -社 -军 -党 -协会
        -委员会
        """,
    "mind": "心 心里 心中 心头 心情 脑子 脑海 内心",
    "body": """
        眼前 眼睛 身上 脸上 脸色 头发 手里 嘴里 身子 身体 手 脚 头 腿 脸 眼 嘴 腰 肩 嗓子
        """,
    "text": """
        消息 新闻 通知 报告 文章 故事 小说 纸条 文件 合同 -书 -信 -报 -页 -文 -诗 -话 -稿 -图
        """,
    "abstract": """
        问题 原因 办法 方式 关系 影响 作用 意义 情况 可能 机会 能力 经验 责任 权利 -性 -度 -率 -感 -力 -化
        -主义 -法 -量 -义 -念
        """,
    "place": """
        -市 -县 -省 -村 -镇 -区 -国 -街 -路 -山 -河 -湖 -岛 -城 -楼 -场 -馆 -店 -站 -房 -屋 -园 -地
        """,
    "demonstrative": "这 那 此 其 它 它们 这些 那些 这里 那里",
}
_PREDICATES = {
    "relational": """
        是 为 属于 当作 称为 叫 叫做 名叫 像 好像 比如 比 等于 成为 位于 算是 就是 也是
        """,
    "have": "有 没有 具有 拥有 含有 设有 带有",
    "say": "说 问 道 讲 喊 答 回答 表示 告诉 称 指出 宣布",
    "perceive": """
        看 看见 看到 看看 细看 偷看 瞧 瞧见 见 见到 望见 听 听见 听到 听清 听说 碰到 碰见 遇到 遇见
        """,
    "reaction": """
        不由得 不禁 忍不住 觉得 感到 心想 想 以为 认为 决定 打算 希望 吓 笑 哭 愣 高兴 生气 害怕 担心 着急
        吃惊 后悔 激动 喜欢 舍不得
        """,
}
VERB_CLASSES = ("have", "perceive")
_BY_TAG = {
    "NR": "name",
    "LC": "place",
    "NN": "thing",
    "PN": "demonstrative",
    "VA": "adjective",
    "VV": "action",
}
_KNOWN = {word: name for name, words in (_NOUNS | _PREDICATES).items() for word in words.split()}


class WordClasses:
    """`extra` lists more words by class, which may be a new one."""

    def __init__(self, extra: Mapping[str, Sequence[str]]) -> None:
        self.known = _KNOWN | {word: name for name, words in extra.items() for word in words}

    def __call__(self, word: Word | None) -> str:
        """A word of no class, such as an adverb, answers with its tag."""
        if word is None:
            return ""
        endings = [f"-{word.text[-size:]}" for size in (3, 2, 1)] if word.tag in ("NN", "NR") else []
        listed = (self.known[key] for key in (word.text, *endings) if key in self.known)
        return next(listed, _BY_TAG.get(word.tag, word.tag))
