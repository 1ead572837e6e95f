"""Which column of a table, or key of a JSON object, holds the text, the id and the date."""

import unicodedata
from collections.abc import Iterable, Sequence

from .items import JobError
from .options import Options

# The first name wins outright. Among the others there is no choosing.
USUAL_NAMES = {
    "text": ("text", "content", "body", "正文", "内容", "文本", "內容"),
    "id": ("id", "doc_id", "编号", "序号", "編號", "序號"),
    "date": ("date", "document_date", "published", "日期", "发布日期", "发布时间", "發布日期", "發布時間"),
}


def find_columns(names: Sequence[str], options: Options) -> dict[str, int]:
    """The position of each role that has a column. An empty option turns its role off."""
    columns = {}
    for role in USUAL_NAMES:
        wanted, option = getattr(options, f"{role}_column"), f"--{role}-column"
        found = matching(names, role, wanted)
        if len(found) > 1:
            rivals = " and ".join(repr(names[index]) for index in found)
            raise JobError(f"{rivals} could each be the {role}. Choose with {option}, or rename one.")
        if found:
            columns[role] = found[0]
        elif wanted:
            raise JobError(f"there is no {wanted!r} for {option}, only {listed(names)}.")
        elif role == "text":
            raise JobError(f"none of {listed(names)} is called 'text'. Name the right one with {option}.")
    return columns


def count_roles(names: Sequence[str], options: Options) -> int:
    return sum(bool(matching(names, role, getattr(options, f"{role}_column"))) for role in USUAL_NAMES)


def matching(names: Sequence[str], role: str, wanted: str | None) -> list[int]:
    if wanted == "":
        return []
    if wanted in names:
        return [index for index, name in enumerate(names) if name == wanted]
    choices = [[_fold(wanted)]] if wanted else [USUAL_NAMES[role][:1], USUAL_NAMES[role][1:]]
    folded = [_fold(name) for name in names]
    found = ([index for index, name in enumerate(folded) if name in choice] for choice in choices)
    return next(filter(None, found), [])


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:30]) for name in names if name.strip()]
    return ", ".join(shown[:12]) + (", …" if len(shown) > 12 else "") or "no names"


def _fold(name: str) -> str:
    return "_".join(
        unicodedata.normalize("NFKC", name).replace("\ufeff", "").replace("-", " ").casefold().split()
    )
