"""Chinese FrameNet instances, each one target in a text."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .base import Record, new_record, split_by_hash
from .files import find
from .spacing import Respaced

REPOSITORY = "masterpen+Chinese-Frame-Semantic-Parsing"
_INSTANCES = "ccl-cfn/cfn-dev.json"


def read(root: Path) -> Iterator[Record]:
    texts: dict[str, dict[tuple[int, ...], str]] = defaultdict(dict)
    for instance in json.loads(find(root / REPOSITORY, _INSTANCES)[0].read_text("utf-8")):
        respaced, target = Respaced(instance["text"]), instance["target"]
        span = respaced.span(target["start"], target["end"] + 1)
        texts[respaced.text].setdefault(tuple(span), instance["frame"])
    for text, names in texts.items():
        record = new_record(
            text, corpus="cfn", path=f"{_INSTANCES}#{text}", split=split_by_hash(text), genre="news"
        )
        frames = [{"target": list(target), "name": name} for target, name in sorted(names.items())]
        yield record | {"frames": frames, "partial": ["frames"]}
