"""A Doc's analysis as HTML that needs no script and no network."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote
from uuid import uuid4

from spacy.tokens import Doc
from spacy.util import is_in_jupyter

from ..results.build import Entry
from ..results.extensions import record_view
from ..results.labels import explain
from ..results.record import LAYERS
from ..results.views import Clauses
from .cells import brief
from .docs import each_doc
from .marked_text import MarkedText, safe
from .steps import ORDER_MARKS, Step, earliest_first, times_without_events
from .style import PAGE_STYLE, STYLE
from .tree import Leaf, Link, Tree
from .words import Words, score_of

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_EMPTY_LAYERS = {"missing_topics": ("Topics", "no missing topics found"), "frames": ("Frames", "none found")}


def render(
    docs: Doc | Iterable[Doc], labels: str = "en", page: bool = False, jupyter: bool | None = None
) -> str | None:
    """The markup for one Doc or several, as a whole page if `page`. Labels are in `en` or `zh`.

    As with displaCy, a notebook shows it and None is returned, unless `jupyter` says otherwise.
    """
    Words(labels)  # refuses unknown labels even if there is no Doc
    # Fragments may share a notebook, and their links must not lead into one another.
    prefix = "" if page else f"{uuid4().hex[:8]}-"
    body = "".join(format_doc(doc, labels, f"{prefix}{index}") for index, doc in enumerate(each_doc(docs)))
    fragment = f"<style>{STYLE}</style>\n{body}"
    if jupyter or (jupyter is None and is_in_jupyter()):
        from IPython.display import HTML, display

        # Without this class, a notebook reads the text between two dollar signs as mathematics.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{fragment}</div>'))
        return None
    return page_start(labels) + body + page_end() if page else fragment


def page_start(labels: str = "en", title: str | None = None) -> str:
    """With `format_doc` for each Doc and then `page_end`, this makes a page."""
    default_title = Words(labels).phrase("Discourse analysis")
    return (
        f'<!DOCTYPE html>\n<html lang="{labels}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{safe(title or default_title)}</title>\n"
        f"<style>{PAGE_STYLE}{STYLE}</style>\n</head>\n<body>\n"
    )


def page_end() -> str:
    return "</body>\n</html>\n"


def format_doc(doc: Doc, labels: str = "en", key: str | int = 0) -> str:
    """One Doc's markup, without the style sheet. Each Doc of a page needs its own `key`."""
    return "\n".join(_Article(doc, Words(labels), f"sd-{quote(str(key), safe='')}").parts()) + "\n"


class _Article:
    def __init__(self, doc: Doc, words: Words, key: str) -> None:
        self.record, self.words, self.key = record_view(doc), words, key
        self.text, self.clauses = self.record["text"], Clauses(self.record)
        self.tree = Tree(self.record, self.clauses)
        self.marked = MarkedText(self.record, self.clauses, self.tree.links, words, key)
        self.lang = f'lang="{safe(doc.lang_)}"'

    def parts(self) -> Iterator[str]:
        yield f'<article class="sd" id="{self.key}">'
        names = [self.record[name] for name in ("id", "date") if self.record.get(name) is not None]
        if self.record.get("offset") is not None:
            names.append(f"+{self.record['offset']}")
        if names:
            yield f"<header>{' · '.join(map(safe, names))}</header>"
        yield f'<section class="sd-tree"><h2>{self.words.phrase("Clauses")}</h2>'
        yield f'<div class="sd-key">{" ".join(self._key())}</div>'
        for line in self.tree.lines:
            yield self._leaf(line) if isinstance(line, Leaf) else self._link(line)
        yield from map(_remark, self._absences())
        yield "</section>"
        if "timeline" in self.record:
            yield from self._timeline()
        yield "</article>"

    def _key(self) -> Iterator[str]:
        phrase = self.words.phrase
        yield from (
            f'<span class="sd-label sd-{name}">{phrase(name)}</span>' for name in self.tree.label_sets
        )
        if self.tree.links:
            yield f"<mark>{phrase('connective')}</mark>"
        if self.record.get("missing_topics"):
            yield f'<span class="sd-gap sd-t0">{phrase("missing topic")}</span>'
        if self.record.get("timeline", {}).get("events"):
            yield f"<b>{phrase('event')}</b>"
        if self.record.get("frames"):
            yield f'<span class="sd-target sd-core">{phrase("frame target")}</span>'

    def _absences(self) -> Iterator[str]:
        absent = [(name, "no relations found") for name in self.tree.empty_label_sets]
        absent += [said for layer, said in _EMPTY_LAYERS.items() if not self.record.get(layer, True)]
        for said in absent if self.tree.lines else [("Clauses", "none found")]:
            yield ": ".join(map(self.words.phrase, said))
        if not any(layer in self.record for layer in LAYERS):
            yield self.words.phrase("Not analysed: no component has run on this text.")

    def _leaf(self, leaf: Leaf) -> str:
        clause = (
            f'<p class="sd-clause" id="{self.key}-c{leaf.clause}"><small>{leaf.clause + 1}</small>'
            f"<span {self.lang}>{self.marked.clause(leaf.clause)}</span></p>"
        )
        return '<div class="sd-node">' * leaf.opens + clause + "</div>" * leaf.closes

    def _link(self, link: Link) -> str:
        parts = [self._label(name, entry) for name, entries in link.relations.items() for entry in entries]
        notes = [self.words.reversed_roles(link.entries)]
        if link.kind == "loose":
            notes.append(f"{brief(self.text, link.arg1, 12)} | {brief(self.text, link.arg2, 12)}")
        parts += [f"<small>{safe(note)}</small>" for note in notes if note]
        return f'<div class="sd-link sd-{link.kind}">{" ".join(parts)}</div>'

    def _label(self, label_set: str, entry: Entry) -> str:
        meaning = explain(entry.get("subtype") or entry["label"])
        title = " · ".join(filter(None, [self.words.phrase(label_set), meaning]))
        score = score_of(entry) and f" <small>{score_of(entry)}</small>"
        label = safe(self.words.relation(entry))
        return f'<span class="sd-label sd-{label_set}" title="{safe(title)}">{label}{score}</span>'

    def _timeline(self) -> Iterator[str]:
        phrase, timeline = self.words.phrase, self.record["timeline"]
        yield f'<section class="sd-timeline"><h2>{phrase("Timeline")}</h2>'
        if steps := earliest_first(timeline):
            key = (f"<span>{mark} {phrase(name)}</span>" for mark, name in ORDER_MARKS.values())
            yield f'<div class="sd-key">{" ".join(key)}</div><ol>'
            for previous, step in zip([None, *steps], steps, strict=False):
                yield self._step(step, shows_time=previous is None or previous.time != step.time)
            yield "</ol>"
        else:
            yield _remark(phrase("no events found"))
        if times := times_without_events(timeline):
            yield _remark(phrase("Other times"))
            yield from map(self._date, times)
        yield "</section>"

    def _date(self, time: Entry) -> str:
        source = f" <small {self.lang}>{safe(brief(self.text, time['span']))}</small>" if time else ""
        return f'<div class="sd-date">{safe(time.get("value") or self.words.phrase("undated"))}{source}</div>'

    def _step(self, step: Step, shows_time: bool) -> str:
        event, label = step.event, self.words.label
        heading = self._date(step.time) if shows_time else ""
        mark, meaning = ORDER_MARKS[step.to_previous] if step.to_previous else ("•", "")
        clause = self.clauses.index(event["trigger"][0])
        context = safe(brief(self.text, self.clauses.spans[clause], 60))
        status = event.get("status")
        badge = f' <span class="sd-status" data-status="{safe(status)}">{safe(label(status))}</span>'
        return (
            f'<li>{heading}<div class="sd-event"><i title="{self.words.phrase(meaning)}">{mark}</i>'
            f'<a href="#{self.key}-c{clause}" title="{context}" {self.lang}>'
            f"{safe(brief(self.text, event['trigger']))}</a> "
            f"<small>{safe(label(event.get('type')))}</small>{badge if status else ''}</div></li>"
        )


def _remark(text: str) -> str:
    return f'<p class="sd-remark">{safe(text)}</p>'
