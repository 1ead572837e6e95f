"""Registers the joint trainer without importing torch, since every pipeline imports this module."""

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory(
    "discourse_trainer", default_config={"adapter_rank": 0, "checkpoint": None, "checkpoint_every": 200}
)
def make_trainer(
    nlp: Language,
    name: str,
    start_from: str,
    steps: int,
    encoder_rate: float,
    adapter_rank: int,
    checkpoint: str | None,
    checkpoint_every: int,
) -> Pipe:
    """`start_from` is `sm`, or a folder with an encoder, float or int8, and perhaps heads."""
    from .trainer import JointTrainer, Settings

    return JointTrainer(
        name, Settings(start_from, steps, encoder_rate, adapter_rank, checkpoint, checkpoint_every)
    )
