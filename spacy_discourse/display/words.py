"""The pictures' own words, and the labels, in English or Chinese."""

from ..results.build import Entry
from ..results.labels import ROLES, in_chinese

LANGUAGES = ("en", "zh")

_CHINESE = {
    "Discourse analysis": "篇章分析",
    "Clauses": "小句",
    "Topics": "话题",
    "Timeline": "时间线",
    "Core frames": "核心框架",
    "Frames": "框架",
    "Other times": "其他时间",
    "compound": "复句",
    "frame": "框架关系",
    "connective": "关系词",
    "missing topic": "缺失话题",
    "frame target": "框架目标词",
    "event": "事件",
    "core": "核心",
    "unnamed": "未命名",
    "undated": "时间不明",
    "later": "晚于上行",
    "same time": "同时",
    "order unknown": "先后不明",
    "none found": "未发现",
    "no events found": "未发现事件",
    "no relations found": "未发现关系",
    "no missing topics found": "未发现缺失话题",
    "Not analysed: no component has run on this text.": "尚未分析：没有组件处理过这段文本。",
}
_REVERSED_ROLES = {(second, first) for first, second in ROLES.values()}


class Words:
    """A label that has no translation, such as a user's own, stays as it is."""

    def __init__(self, labels: str) -> None:
        if labels not in LANGUAGES:
            raise ValueError(f"There are no labels in {labels!r}; choose from {', '.join(LANGUAGES)}.")
        self._chinese = labels == "zh"

    def phrase(self, english: str) -> str:
        return _CHINESE.get(english, english) if self._chinese else english

    def label(self, label: str | None) -> str:
        return in_chinese(label) if label and self._chinese else label or ""

    def relation(self, relation: Entry) -> str:
        return "/".join(self.label(label) for label in (relation["label"], relation.get("subtype")) if label)

    def reversed_roles(self, relations: list[Entry]) -> str:
        """The sides' roles if they come in the unusual order, as in a flashback."""
        roles = tuple(max(relations, key=lambda relation: relation.get("score") or 0).get("roles") or ())
        if roles not in _REVERSED_ROLES:
            return ""
        # As a role, `cause` is only one side of the relation that has its name.
        return " ← ".join("原因" if self._chinese and role == "cause" else self.label(role) for role in roles)


def score_of(entry: Entry) -> str:
    return "" if entry.get("score") is None else f"{entry['score']:.2f}"
