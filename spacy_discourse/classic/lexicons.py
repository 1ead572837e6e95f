"""Polarity and verb classes for the implicit relation features, read at training time."""

import json
from collections import defaultdict
from pathlib import Path
from typing import TypedDict
from xml.etree import ElementTree

from ..corpora.files import find
from ..text.normalize import normalize


class Lexicon(TypedDict):
    """Each word's polarity, `positive` or `negative`, and each verb's classes."""

    polarity: dict[str, str]
    verb_classes: dict[str, list[str]]


def read_lexicon(corpora: Path | None, lang: str) -> Lexicon:
    """Without a folder, every word is neutral and every verb is a class of its own."""
    if corpora is None:
        return {"polarity": {}, "verb_classes": {}}
    if lang == "en":
        return {"polarity": _vader(), "verb_classes": _levin_classes(corpora)}
    return {"polarity": _ntusd(corpora), "verb_classes": _evoked_frames(corpora)}


def _vader() -> dict[str, str]:
    try:
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
    except ImportError:
        raise ImportError('English polarity needs `pip install "spacy-discourse[papers]"`.') from None
    valences = SentimentIntensityAnalyzer().lexicon
    return {word: "positive" if valence > 0 else "negative" for word, valence in valences.items()}


def _levin_classes(corpora: Path) -> dict[str, list[str]]:
    """VerbNet numbers its classes as Levin does, and the paper compares the top level."""
    classes = defaultdict(set)
    for path in find(corpora / "cu-clear+verbnet", "verbnet3.4/*.xml"):
        root = ElementTree.parse(path).getroot()
        top = root.attrib["ID"].split("-")[1].split(".")[0]
        for member in root.iter("MEMBER"):
            classes[member.attrib["name"]].add(top)
    return {verb: sorted(names) for verb, names in classes.items()}


def _ntusd(corpora: Path) -> dict[str, str]:
    polarity: dict[str, str] = {}
    for pattern, value in ("data/正面*.txt", "positive"), ("data/負面*.txt", "negative"):
        for path in find(corpora / "ntunlplab+NTUSD", pattern):
            polarity |= {normalize(word).text: value for word in path.read_text("cp950", "ignore").split()}
    return polarity


def _evoked_frames(corpora: Path) -> dict[str, list[str]]:
    """Chinese has no Levin classes; the frames that a verb can evoke stand in for them."""
    (path,) = find(corpora / "yahui19960717+CCL2024-CFSP-LLM", "data/testB_word_frames.json")
    return {word: frames for entry in json.loads(path.read_text("utf-8")) for word, frames in entry.items()}
