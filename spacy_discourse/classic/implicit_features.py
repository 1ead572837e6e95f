"""The five feature groups of Li, Kong and Zhou (2016). A feature's name starts with its group's."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from math import log1p

from ..results.record import Record
from .lexicons import Lexicon
from .maxent import Features, present
from .parse import Parse, Word

Arguments = Sequence[list[Word]]

_NEGATIONS = frozenset(
    "not n't n’t no never without hardly 不 没 没有 未 无 别 非 并不 并非 毫无 从未".split()  # noqa: SIM905
)
# English modals have a tag of their own.
_CHINESE_MODALS = frozenset(
    "能 能够 会 可以 可能 可 应 应该 应当 该 要 必须 须 得 将 愿意 肯 敢 也许 或许".split()  # noqa: SIM905
)
_LONGEST_PHRASE = 12


def implicit_features(parse: Parse, pair: Record, lexicon: Lexicon, groups: Iterable[str]) -> Features:
    arguments = [parse.within(pair["arg1"]), parse.within(pair["arg2"])]
    return {
        f"{group}/{name}": value
        for group in groups
        for name, value in GROUPS[group](parse, arguments, lexicon).items()
    }


def _verbs(parse: Parse, arguments: Arguments, lexicon: Lexicon) -> Features:
    verbs = [[word for word in words if word.tag.startswith("V")] for words in arguments]
    first, second = (
        Counter(frozenset(lexicon["verb_classes"].get(verb.lemma, [verb.lemma])) for verb in side)
        for side in verbs
    )
    alike = sum(first[a] * second[b] for a, b in product(first, second) if a & b)
    lengths = [
        min(sum(_phrase_length(parse, verb, words) for verb in side) // max(1, len(side)), _LONGEST_PHRASE)
        for side, words in zip(verbs, arguments, strict=True)
    ]
    tag1, tag2 = (side[0].tag if side else "" for side in verbs)
    return {"alike": log1p(alike), **present(length1=lengths[0], length2=lengths[1], tag1=tag1, tag2=tag2)}


def _phrase_length(parse: Parse, verb: Word, words: list[Word]) -> int:
    """A verb phrase is taken as the verb and what depends on it to its right."""
    return len(parse.phrase(verb, (verb.start, words[-1].end)))


def _counts_and_products(first: Counter[str], second: Counter[str]) -> dict[str, float]:
    """Counts are damped, or long arguments would drown the binary features."""
    counts = {f"{side}:{key}": n for side, found in enumerate((first, second), 1) for key, n in found.items()}
    counts |= {f"{a}*{b}": first[a] * second[b] for a, b in product(first, second)}
    return {name: log1p(count) for name, count in counts.items()}


def _polarity(parse: Parse, arguments: Arguments, lexicon: Lexicon) -> Features:
    def polarity(before: str, word: str) -> str:
        value = lexicon["polarity"].get(word, "neutral")
        return "negated positive" if value == "positive" and before in _NEGATIONS else value

    texts = (["", *(word.text.lower() for word in words if word.pos != "PUNCT")] for words in arguments)
    return _counts_and_products(*(Counter(polarity(*two) for two in pairwise(side)) for side in texts))


def _modality(parse: Parse, arguments: Arguments, lexicon: Lexicon) -> Features:
    first, second = (
        Counter(
            w.text.lower() for w in words if w.tag == "MD" or (w.text in _CHINESE_MODALS and w.tag != "DER")
        )
        for words in arguments
    )
    return present(any1=bool(first), any2=bool(second)) | _counts_and_products(first, second)


def _first_last(parse: Parse, arguments: Arguments, lexicon: Lexicon) -> Features:
    a, b = ([word.text for word in words] or [""] for words in arguments)
    ends = present(
        first1=a[0], first2=b[0], last1=a[-1], last2=b[-1], firsts=(a[0], b[0]), lasts=(a[-1], b[-1])
    )
    return ends | {f"three{side}={text}": 1.0 for side, texts in enumerate((a, b), 1) for text in texts[:3]}


def _productions(parse: Parse, arguments: Arguments, lexicon: Lexicon) -> Features:
    first, second = (_rules(parse, words) for words in arguments)
    places = {"1": first, "2": second, "both": first & second}
    return {f"{place}:{rule}": 1.0 for place, rules in places.items() for rule in sorted(rules)}


def _rules(parse: Parse, words: list[Word]) -> set[str]:
    """Each head's tag with its dependents' labels, and, as in a constituency tree, each tag with its word."""
    inside = {word.i for word in words}
    rules = {f"{word.tag}>{word.text}" for word in words}
    for word in words:
        if labels := [child.dep for child in parse.children[word.i] if child.i in inside]:
            rules.add(f"{word.tag}<{' '.join(labels)}")
    return rules


GROUPS: dict[str, Callable[[Parse, Arguments, Lexicon], Features]] = {
    "verbs": _verbs,
    "polarity": _polarity,
    "modality": _modality,
    "first_last": _first_last,
    "productions": _productions,
}
