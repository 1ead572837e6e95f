"""From users' corrected records to a saved pipeline. Only heads are trained, so no torch is needed."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from spacy.language import Language

from ..jobs.items import JobError, Problem
from ..jobs.model import components
from ..models.reading import Reading
from ..pipeline.base import DiscourseComponent
from ..results.dates import read_date
from ..results.record import RELATION_LAYERS, Record
from .corrections import Correction, refuse
from .leftovers import RelationCleaner, clean_gaps
from .refit import Schedule, refit
from .samples import Sample, Scores, score


def hold_out(
    data: Sequence[Correction], share: float, seed: int
) -> tuple[list[Correction], list[Correction]]:
    """Training and dev records. The parts of a document, and copies of a text, stay together."""
    if not share:
        return list(data), []
    by_text: dict[str, str] = {}
    keys = [by_text.setdefault(record["text"], _document_of(record)) for _, record in data]
    documents = sorted(set(keys))
    if len(documents) < 2:
        raise JobError("The data is one document, so none can be held out. Give --dev, or --hold-out 0.")
    count = min(max(1, round(share * len(documents))), len(documents) - 1)
    held = set(random.Random(seed).sample(documents, count))
    pairs = list(zip(data, keys, strict=True))
    return [c for c, key in pairs if key not in held], [c for c, key in pairs if key in held]


def _document_of(record: Record) -> str:
    meta = record.get("meta")
    names = meta.get("document") if isinstance(meta, dict) else None, record.get("id"), record["text"]
    return str(next(name for name in names if name is not None))


def retrain(
    nlp: Language,
    train: Sequence[Correction],
    dev: Sequence[Correction],
    layers: Sequence[str] = (),
    schedule: Schedule | None = None,
    say: Callable[[str], object] = print,
) -> None:
    """Train the pipeline in place on the layers named, or else on each in which the data corrects it."""
    schedule = schedule or Schedule()
    made = [layer for component in components(nlp) for layer in component.task.layers]
    given = [layer for layer in made if any(record.get(layer) is not None for _, record in train)]
    if unknown := [layer for layer in layers if layer not in given]:
        raise JobError(f"--layer {unknown[0]} is not in both the model and the data; {_listed(given)}.")
    if not given:
        raise JobError(f"The data has none of the model's layers: {', '.join(made)}.")
    records = _cleaned(nlp, [*train, *dev], say)
    say(
        f"Training on {len(train)} texts; "
        + (f"scoring on {len(dev)} others." if dev else "scoring on the same texts.")
    )
    encode = cache(lambda backbone, ids: backbone.encoder(np.array(ids)))
    before: Scores = {}
    after: Scores = {}
    for component in components(nlp):
        if not (wanted := [layer for layer in component.task.layers if layer in (layers or given)]):
            continue
        samples = [_sample(component, record, encode) for record in records]
        training, held = samples[: len(train)], samples[len(train) :]
        if not (wanted := wanted if layers else _corrected_layers(component, training, wanted)):
            say(f"{component.name}: nothing was corrected.")
            continue
        old_labels = _labels(component)
        before |= score(component, held or training, wanted)
        epoch = refit(component, training, held, wanted, schedule)
        after |= score(component, held or training, wanted)
        outcome = (
            f"kept epoch {epoch} of {schedule.epochs}"
            if epoch
            else "left as it was, since no epoch scored as well"
        )
        say(f"{component.name}: {outcome}.")
        for kind, changed in (
            ("new", _labels(component) - old_labels),
            ("dropped", old_labels - _labels(component)),
        ):
            if changed:
                say(f"  {kind} labels: {', '.join(sorted(changed))}")
    if not layers and not before:
        raise JobError(
            "The model already gives every answer in the training texts, so there is nothing to learn."
        )
    for line in _table(before, after):
        say(line)
    nlp.meta.update(
        name="discourse_retrained", notes="Retrained on corrections, and scored on those held out."
    )
    nlp.meta["performance"] = {
        f"{layer}_{measure}_f": round(c.f1, 4) for (layer, measure), c in after.items() if dev and c.labelled
    }


def _listed(layers: Sequence[str]) -> str:
    return f"choose from {', '.join(layers)}" if layers else "no layer is"


def _cleaned(nlp: Language, data: Sequence[Correction], say: Callable[[str], object]) -> list[Record]:
    """The records without their scores, and without what contradicts a correction."""
    cleaners = {
        layer: RelationCleaner(component.task.head("relation").labels)
        for component in components(nlp)
        for layer in component.task.layers
        if layer in RELATION_LAYERS
    }
    records, faults, stale = [], [], Counter[str]()
    for place, original in data:
        record = dict(original)
        try:
            if record.get("lang", nlp.lang) != nlp.lang:
                raise ValueError(
                    f"the record's language is {record['lang']!r}, and the model's is {nlp.lang!r}."
                )
            for layer in (layer for layer in cleaners if record.get(layer)):
                record[layer] = list(map(cleaners[layer], original[layer]))
                for old, new in zip(original[layer], record[layer], strict=True):
                    stale[place] += bool(new["label"] and old.get("subtype") and not new["subtype"])
        except ValueError as error:
            faults.append(Problem(place, str(error)))
        if record.get("missing_topics"):
            record["missing_topics"] = list(clean_gaps(record["missing_topics"]))
        records.append(record)
    refuse(faults)
    if stale := +stale:
        first = next(iter(stale))
        say(f"Subtypes ignored for contradicting their label: {stale.total()} (see the text at {first}).")
    return records


def _sample(component: DiscourseComponent, record: Record, encode: Callable[..., np.ndarray]) -> Sample:
    reading = Reading(record["text"], component.lang, component.backbone.tokenizer, record.get("clauses"))
    pieces = encode(component.backbone, tuple(reading.pieces.ids.tolist()))
    return Sample(record, reading.on(read_date(record.get("date"))), pieces)


def _corrected_layers(
    component: DiscourseComponent, samples: Sequence[Sample], layers: list[str]
) -> list[str]:
    """The others are the model's own output, and would only harden its mistakes."""
    scores = score(component, samples, layers)
    corrected = {layer for (layer, _), c in scores.items() if c.right < max(c.predicted, c.labelled)}
    # Implicit and explicit relations share a head, which learns "no relation" only from both together.
    if corrected & set(RELATION_LAYERS):
        corrected |= set(RELATION_LAYERS)
    return [layer for layer in layers if layer in corrected]


def _labels(component: DiscourseComponent) -> set[str]:
    return {
        name.replace("\t", "/")
        for head in component.task.heads.values()
        for output in {"label", "subtype", "name", "type", "status", "source"} & set(head.labels)
        for name in head.labels[output]
        if name
    }


def _table(before: Scores, after: Scores) -> Iterator[str]:
    yield f"\n{'F1':<28}{'labelled':>9}{'before':>8}{'after':>8}"
    for key, counts in before.items():
        if counts.labelled:
            yield f"{' '.join(key):<28}{counts.labelled:>9}{100 * counts.f1:>8.1f}{100 * after[key].f1:>8.1f}"
