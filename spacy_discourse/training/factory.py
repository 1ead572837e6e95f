"""Registers the joint trainer without importing torch, since every pipeline imports this module."""

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory(
    "discourse_trainer",
    default_config={
        "layers": None,
        "adapter_rank": 0,
        "encoder_dropout": 0.1,
        "checkpoint": None,
        "checkpoint_every": 200,
        "compiled": False,
        "taught": None,
        "taught_size": 2000,
        "imitation_weight": 4.0,
    },
)
def make_trainer(
    nlp: Language,
    name: str,
    start_from: str,
    steps: int,
    encoder_rate: float,
    layers: int | None,
    adapter_rank: int,
    encoder_dropout: float,
    checkpoint: str | None,
    checkpoint_every: int,
    compiled: bool,
    taught: str | None,
    taught_size: int,
    imitation_weight: float,
) -> Pipe:
    """`start_from` is `sm`, `lg`, or a folder with an encoder, float or int8, and perhaps heads."""
    from .trainer import JointTrainer, Settings

    return JointTrainer(
        name,
        Settings(
            start_from,
            steps,
            encoder_rate,
            layers,
            adapter_rank,
            encoder_dropout,
            checkpoint,
            checkpoint_every,
            compiled,
            taught,
            taught_size,
            imitation_weight,
        ),
    )
