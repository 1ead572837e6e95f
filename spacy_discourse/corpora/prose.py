"""Running Chinese prose out of Markdown and hard-wrapped text."""

import html
import re

_WIDE = "\u3001-\u303f\u4e00-\u9fff\uff00-\uffef“”‘’"
_FENCED_CODE = re.compile(r"(?ms)^[ >]*```.*?^[ >]*```")
_NOT_PROSE = re.compile(r"\s*(?:#|\||[-*+] |\d+[.、] |[-=*]{3}|!\[|\[[^\]]*\]:|<!--|\*?（题图)| {4}|\t")
_INLINE_MARKUP = [
    (re.compile(r"<rt>.*?</rt>|!\[[^\]]*\](?:\[[^\]]*\]|\([^)]*\))|（LCTT ?译注[^）]*）"), ""),
    (re.compile(r"\[([^\]]*)\](?:\[[^\]]*\]|\([^)]*\))"), r"\1"),
    (re.compile(r"</?[a-z]+ ?/?>|[*`]|~~|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])|^[> ]+"), ""),
]
_NOTE_MARK = r"[〔\[［【（(][\d０-９]{1,3}[〕\]］】）)]|[①-⒛]"
_NOTES = re.compile(
    rf"(?m)^[^\S\n]*(?:[□【]?注[^\S\n]*释[】：:]?[^\S\n]*$|(?:{_NOTE_MARK})[^\S\n]*本篇)|^.{{0,9}}本篇最初"
)
_FINISHED = re.compile(r"[。！？：…”’）—]$")


def tidy(paragraph: str) -> str:
    """Drop invisible characters, and the spaces beside Chinese characters."""
    paragraph = " ".join(re.sub("[\u200b-\u200f\ufeff]", "", paragraph).split())
    return re.sub(f"(?<=[{_WIDE}]) | (?=[{_WIDE}])", "", paragraph)


def from_markdown(markdown: str) -> list[str]:
    """The paragraphs, without headings, lists, tables, code, images and markup."""
    paragraphs = []
    for line in _FENCED_CODE.sub("", markdown).split("\n"):
        if line.strip() and not _NOT_PROSE.match(line.lstrip(">")):
            for pattern, replacement in _INLINE_MARKUP:
                line = pattern.sub(replacement, line)
            paragraphs.append(html.unescape(line))
    return paragraphs


def from_typescript(text: str) -> list[str]:
    """The paragraphs of a hard-wrapped text that indents them, without its titles and its editors' notes."""
    body = _NOTES.split(text.replace("```", ""), maxsplit=1)[0]
    blocks: list[list[str]] = []
    previous = ""
    for gap, line in re.findall(r"(\s*)(\S.*)", re.sub(_NOTE_MARK, "", body)):
        # Blank lines and indents occur inside paragraphs too, so a stop or a short line must precede.
        if not blocks or (gap != "\n" and (len(previous) < 20 or _FINISHED.search(previous))):
            blocks.append([])
        previous = line.strip()
        blocks[-1].append(previous)
    return [paragraph for paragraph in map("".join, blocks) if re.search("[，。！？：…]", paragraph)]
