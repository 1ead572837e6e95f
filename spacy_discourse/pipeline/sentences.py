"""The tokens and sentences of `load()`'s own pipeline."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

from ..results.extensions import SENTENCIZER, text_of
from ..text.segment import segment
from .length import explain_length_limit

_TOKEN = re.compile(r"(\S)( ?)|(\s+)")
_OPENING = "“‘「『"


class CharTokenizer(DummyTokenizer):
    """The tokens of spaCy's Chinese `char` segmenter, whose own time grows with the square of the text."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        tokens = _TOKEN.findall(text)
        words = [char or blank for char, _, blank in tokens]
        return Doc(self.vocab, words=words, spaces=[bool(space) for _, space, _ in tokens])


@registry.tokenizers("spacy_discourse.CharTokenizer.v1")
def create_char_tokenizer() -> Callable[[Language], CharTokenizer]:
    def create(nlp: Language) -> CharTokenizer:
        explain_length_limit(nlp)  # Here, so that a saved pipeline has it too.
        return CharTokenizer(nlp.vocab)

    return create


@Language.component(SENTENCIZER, assigns=["token.is_sent_start", "doc.sents"])
def set_sentences(doc: Doc) -> Doc:
    """Sentences as the components see them."""
    if len(doc):
        text = text_of(doc)
        clauses, sentences = segment(text, doc.lang_)
        starts = [clauses[sentence.start][0] for sentence in sentences[1:]]
        starts = [0, *(start - (text[start - 1] in _OPENING) for start in starts)]
        flags: Any = np.full(len(doc), -1)
        flags[np.searchsorted(doc.to_array(IDX).astype(int), starts, side="right") - 1] = 1
        doc.from_array([SENT_START], flags.astype("uint64"))
    return doc
