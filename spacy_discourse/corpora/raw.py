"""Readers of unlabelled Chinese text: one record per document, one paragraph per line."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ..text.normalize import normalize
from .base import Record, digest, new_record, split_by_hash
from .prose import from_markdown, from_typescript, tidy

_LUXUN = "Ac-heron+luxun"
_LUXUN_NARRATIVE_BOOKS = ("呐喊", "彷徨", "故事新编", "朝花夕拾")
_LUXUN_NOT_NARRATIVE = re.compile("序|小引|后记|起死|狂人日记|二十四孝图|无常")
_LUXUN_NOT_HIS = re.compile("目录|简介")


def read_government(root: Path) -> Iterator[Record]:
    """Government work reports and Party congress reports."""
    for path, content in _files(root / "aldohemsn+chinese-political-corpora", "*.jsonl"):
        for report in _json_lines(content):
            # The scraper put a single line break around every link, and a licence notice at the end.
            body = re.split("(?:这部|本)作品(?:在|是|来自|來自)", report["content"])[0]
            paragraphs = [block.replace("\n", "") for block in re.split(r"\n\s*\n", body)]
            yield from _record(paragraphs, "government-reports", f"{path}#{report['title']}", "government")


def read_wikipedia(root: Path) -> Iterator[Record]:
    for path, content in _files(root / "XZJIsme+didide-BERT", "data/wiki_zh/AA/wiki_*"):
        for article in _json_lines(content):
            paragraphs = article["text"].split("\n")[1:]
            yield from _article(paragraphs, "wikipedia", path, article)


def read_cmrc2018(root: Path) -> Iterator[Record]:
    return _question_contexts(root / "ymcui+cmrc2018", "squad-style-data/*.json", "cmrc2018")


def read_drcd(root: Path) -> Iterator[Record]:
    """Wikipedia in traditional script."""
    return _question_contexts(root / "DRCKnowledgeTeam+DRCD", "DRCD_*.json", "drcd")


def read_court_cases(root: Path) -> Iterator[Record]:
    for path, content in _files(root / "LawRefBook+Laws", "案例/*/[!_]*.md"):
        body = re.sub(r"## 关键词[^#]*", "", content.split("<!-- INFO END -->")[-1])
        # Paragraphs were cut at full stops, which strands closing quotation marks on the next one.
        body = re.sub(r"\s*(?:<!--.*-->\s*)?\n([”’）]+)", "\\1\n", body)
        yield from _record(from_markdown(body), "court-cases", path, "court")


def read_luxun(root: Path) -> Iterator[Record]:
    for path, content in _files(root / _LUXUN, "全集/*/*.md"):
        if not _LUXUN_NOT_HIS.search(path):
            yield from _record(from_typescript(content), "luxun", path, "fiction")


def luxun_narratives(root: Path) -> set[str]:
    """The ids of Lu Xun's stories and memoirs, as against his essays, prefaces and drama."""
    paths = (
        path for book in _LUXUN_NARRATIVE_BOOKS for path, _ in _files(root / _LUXUN, f"全集/{book}/*.md")
    )
    return {digest(path) for path in paths if not _LUXUN_NOT_NARRATIVE.search(path)}


def read_lctt(root: Path) -> Iterator[Record]:
    """Translated technology articles, dated by the original's publication."""
    for path, content in _files(root / "LCTT+TranslateProject", "published/*/*.md"):
        body = re.split(r"(?m)^={3,}\s*$", content, maxsplit=1)[-1]
        body = re.split(r"(?m)^via[:：]", body)[0]
        day = re.search(r"/(20\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])[^/]*$", path)
        date = "-".join(day.groups()) if day else None
        yield from _record(from_markdown(body), "lctt", path, "technology", date=date)


def read_csl(root: Path) -> Iterator[Record]:
    """Abstracts of papers, with the ASCII punctuation that they were published with."""
    for path, content in _files(root / "ydli-ai+CSL", "benchmark/ts/*.tsv"):
        for number, line in enumerate(content.strip().split("\n")):
            _, abstract, title = line.split("\t")
            yield from _record([abstract], "csl", f"{path}#{number}", "abstract", split=split_by_hash(title))


def read_ntrex(root: Path) -> Iterator[Record]:
    """Translated news, kept as unseen text. One sentence a line, with no mark between articles."""
    for path, content in _files(root / "MicrosoftTranslator+NTREX", "NTREX-128/*.zho-CN.txt"):
        yield from _record(content.split("\n"), "ntrex", path, "news", split="test")


RAW: dict[str, Callable[[Path], Iterator[Record]]] = {
    "government-reports": read_government,
    "wikipedia": read_wikipedia,
    "cmrc2018": read_cmrc2018,
    "drcd": read_drcd,
    "court-cases": read_court_cases,
    "luxun": read_luxun,
    "lctt": read_lctt,
    "csl": read_csl,
    "ntrex": read_ntrex,
}


def _files(repository: Path, pattern: str) -> Iterator[tuple[str, str]]:
    """The path in its repository and the content of each matching file."""
    files = sorted(repository.glob(pattern))
    if not files:
        raise FileNotFoundError(f"No file matches {pattern} in {repository}")
    for file in files:
        yield file.relative_to(repository).as_posix(), file.read_text(encoding="utf-8-sig")


def _json_lines(content: str) -> Iterator[dict[str, Any]]:
    return (json.loads(line) for line in content.split("\n") if line)


def _question_contexts(repository: Path, pattern: str, corpus: str) -> Iterator[Record]:
    for path, content in _files(repository, pattern):
        for article in json.loads(content)["data"]:
            paragraphs = [
                line for paragraph in article["paragraphs"] for line in paragraph["context"].split("\n")
            ]
            yield from _article(paragraphs, corpus, path, article)


def _article(paragraphs: list[str], corpus: str, path: str, article: dict[str, Any]) -> Iterator[Record]:
    """A Wikipedia article. Its simplified title decides the split, so that every corpus agrees on it."""
    split = split_by_hash(normalize(article["title"], "zh").text)
    # Stripped templates leave empty brackets behind.
    paragraphs = [re.sub(r"（[\s，；、：]*）", "", paragraph) for paragraph in paragraphs]
    return _record(paragraphs, corpus, f"{path}#{article['id']}", "encyclopaedia", split=split)


def _record(
    paragraphs: Iterable[str],
    corpus: str,
    path: str,
    genre: str,
    *,
    split: str | None = None,
    date: str | None = None,
) -> Iterator[Record]:
    """The document's record, or nothing if it has no text."""
    if text := "\n".join(filter(None, map(tidy, paragraphs))):
        yield new_record(
            text, corpus=corpus, path=path, split=split or split_by_hash(path), genre=genre, date=date
        )
