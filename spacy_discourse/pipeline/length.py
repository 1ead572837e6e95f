"""The refusal of a text past `nlp.max_length`. spaCy's own blames a parser, which we do not have."""

from functools import partial

from spacy.language import Language
from spacy.tokens import Doc


def explain_length_limit(nlp: Language) -> None:
    nlp.make_doc = partial(_make_doc, nlp)  # type: ignore[method-assign]


def _make_doc(nlp: Language, text: str) -> Doc:
    if len(text) > nlp.max_length:
        raise ValueError(
            f"[E088] The text has {len(text):,} characters, and nlp.max_length is {nlp.max_length:,}. "
            "Split it at paragraphs: `for offset, part in spacy_discourse.split_text(text): nlp(part)`. "
            "`spacy-discourse analyze` does that by itself. With enough memory, raise nlp.max_length."
        )
    return Language.make_doc(nlp, text)
