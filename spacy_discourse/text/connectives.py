"""Tables of relation words, their candidate mentions in clauses, and the table-only baseline.

The tables are model-written. In their `partners` column an underscore stands for a space within a word.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import NamedTuple

LANGUAGES = ("zh", "en")

_PDTB_OF_SENSE = {
    **dict.fromkeys(("cause", "inference", "hypothesis", "condition", "purpose"), "Contingency"),
    **dict.fromkeys(("parallel", "progression", "alternative", "otherwise", "explanation"), "Expansion"),
    **dict.fromkeys(("contrast", "concession"), "Comparison"),
    "succession": "Temporal",
}

# Ordinary words that contain a relation word. They win the longest match and yield no mention.
_LOOKALIKES = {
    "zh": """
        成就 就业 就读 就职 就任 就医 就诊 就餐 就绪 就近 造就 迁就 人才 天才 刚才 才华 才干 才艺 口才
        还款 还原 还债 还贷 归还 偿还 返还 退还 生还 更新 更改 更换 更正 更名 更衣 变更 首都 成都 都市 京都
        原则 规则 法则 准则 细则 总则 附则 守则 小时 及时 暂时 临时 随时 按时 平时 准时 方便 便利 便宜 便捷
        便民 随便 简便 不便 也许 维也纳 冷却 忘却 退却 事故 故事 故意 故障 故乡 故宫 原因 因素 基因 因子 病因
        合并 兼并 一并 并购 并列 并不 并未 并没 并无 若干 可以 可能 可爱 可怕 可靠 以上 以下 以往 以为 如何
        如今 如此 如下 如同 为什么 为何 为期 当地 当前 当年 当天 当日 当局 当代 当时 当事人 等等 任何 任务
        使用 使命 大使 行使 即将 即时 一致 致力 致命 将军 将来 将近 先生 先进 先后 优先 领先 祖先 原先 再见
        不再 连续 连接 连忙 大连 接连 越来越 越南 超越 跨越 优越 卓越 治愈 倒闭 倒塌 摔倒 打倒 究竟 偏见 偏好
        平均 人均 均衡 均匀 平凡 非凡 操纵 纵横 或许 转让 删除 消除 解除 排除 废除 清除 拆除 旁边 身边 周边
        边界 边境 边缘 那些 那个 那里 那种 那样 那儿 那天 目前 提前 面前 眼前 今后 落后 背后 皇后 国外 海外
        意外 例外 除外 总统 总理 总部 总结 总体 总数 总额 总裁 特别 特点 特色 特征 特殊 特定 第一次 第二次
        """
}
# These occur inside too many words to list, and link clauses only from the start of one.
_ONLY_AT_START = frozenset("以为可如当等待任让致特总那除惟纵")
# At the start of a clause these final words point back instead: 之后他去了上海.
_ALSO_AT_START = frozenset({"之后", "以后", "之前", "期间", "后"})


@dataclass(frozen=True)
class Connective:
    """A relation word, with its senses (likeliest first) and its likeliest PDTB level-1 class.

    `side` is `opens` (it stands in the first argument), `answers` (in the second) or `either`.
    `position` is `initial` (a conjunction), `adverb` or `final` (it ends its clause).
    """

    word: str
    senses: tuple[str, ...]
    pdtb: str
    side: str
    position: str
    partners: tuple[str, ...]


class Mention(NamedTuple):
    """A candidate relation word, with character offsets into the whole text."""

    start: int
    end: int
    connective: Connective


class Guess(NamedTuple):
    """The table's reading of a relation, and the one or two mentions it rests on."""

    sense: str
    pdtb: str
    mentions: tuple[Mention, ...]


@cache
def table(lang: str) -> Mapping[str, Connective]:
    """The relation words of a language, by word (in lower case for English)."""
    if lang not in LANGUAGES:
        raise ValueError(f"No table of connectives for language {lang!r}; choose from {LANGUAGES}.")
    lines = (files("spacy_discourse.text") / f"connectives_{lang}.tsv").read_text("utf-8").splitlines()
    entries = {}
    for word, senses, pdtb, side, position, partners in csv.reader(lines[1:], delimiter="\t"):
        partner_words = tuple(partner.replace("_", " ") for partner in partners.split())
        entries[word] = Connective(word, tuple(senses.split()), pdtb, side, position, partner_words)
    return MappingProxyType(entries)


def _position_check(entry: Connective) -> str:
    """A regex assertion, placed after the word, that it stands where it can link clauses."""
    at_start = rf"(?<=\A{re.escape(entry.word)})"
    at_end = r"(?=\s*\Z)"
    if entry.word in _ALSO_AT_START:
        return f"(?:{at_start}|{at_end})"
    if entry.word in _ONLY_AT_START:
        return at_start
    return at_end if entry.position == "final" else ""


@cache
def _pattern(lang: str) -> re.Pattern[str]:
    checks = {word: _position_check(entry) for word, entry in table(lang).items()}
    checks.update(dict.fromkeys(_LOOKALIKES.get(lang, "").split(), ""))
    # Grouping by first character spares the regex engine from trying every word at every position.
    tails = defaultdict(list)
    for word in sorted(checks, key=len, reverse=True):
        tails[word[0]].append(r"\s+".join(map(re.escape, word[1:].split(" "))) + checks[word])
    words = "|".join(f"{re.escape(head)}(?:{'|'.join(rest)})" for head, rest in tails.items())
    if lang == "en":
        # ASCII-only case folding, so that every match lower-cases to a word of the table.
        return re.compile(rf"(?<![\w-])(?ai:{words})(?![\w-])")
    return re.compile(words)


def find_connectives(text: str, clauses: Sequence[tuple[int, int]], lang: str) -> list[list[Mention]]:
    """Each clause's candidate relation words, in order, by longest match.

    Clause spans exclude their closing punctuation. A final word such as 之后 that starts its clause
    is returned as an `initial` word that `answers`.
    """
    entries, pattern = table(lang), _pattern(lang)
    found = []
    for start, end in clauses:
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"Clause ({start}, {end}) is not a span of a text of {len(text)} characters.")
        mentions = []
        for match in pattern.finditer(text[start:end]):
            entry = entries.get(" ".join(match[0].lower().split()))
            if entry is None:
                continue
            if match.start() == 0 and entry.word in _ALSO_AT_START:
                entry = replace(entry, side="answers", position="initial")
            mentions.append(Mention(start + match.start(), start + match.end(), entry))
        found.append(mentions)
    return found


def _facing(mentions: Sequence[Mention], wrong_side: str) -> list[Mention]:
    """The first mention of each word that can point at the other argument."""
    earliest: dict[str, Mention] = {}
    for mention in mentions:
        if mention.connective.side != wrong_side:
            earliest.setdefault(mention.connective.word, mention)
    return list(earliest.values())


def _is_adverb(mention: Mention) -> bool:
    return mention.connective.position == "adverb"


def _guess_from_pair(opener: Mention, answer: Mention) -> Guess:
    first, second = opener.connective, answer.connective
    # 虽然…但是 is a concession, so the opener decides, unless the answer selects another of its senses.
    sense = next((sense for sense in first.senses if sense in second.senses), first.senses[0])
    if second.senses[0] == "otherwise":  # 幸亏…否则 is named after its answer
        sense = "otherwise"
    pdtb = first.pdtb if sense == first.senses[0] else _PDTB_OF_SENSE[sense]
    return Guess(sense, pdtb, (opener, answer))


def guess_sense(first: Sequence[Mention], second: Sequence[Mention]) -> Guess | None:
    """Guess the relation of two arguments from their mentions alone; None if no word links them.

    A pair of partners wins, then a conjunction, then an adverb. Among equals, the second argument's
    word beats the first's, and an earlier word a later one.
    """
    openers, answers = _facing(first, "answers"), _facing(second, "opens")
    pairs = [(a, b) for a in openers for b in answers if b.connective.word in a.connective.partners]
    if pairs:
        return _guess_from_pair(*min(pairs, key=lambda pair: sum(map(_is_adverb, pair))))
    best = min(answers + openers, key=_is_adverb, default=None)
    return None if best is None else Guess(best.connective.senses[0], best.connective.pdtb, (best,))
