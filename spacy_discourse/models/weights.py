"""Where a model's weights are: in the package, in the user's cache or in a folder of the user's own."""

from pathlib import Path

from .backbone import Backbone, read_backbone
from .tasks import TASKS, Task

SHIPPED = Path(__file__).parent.parent / "weights"
SIZES = ("sm", "lg")


def weights_folder(weights: str) -> Path:
    folder = SHIPPED / weights if weights in SIZES else Path(weights)
    if not (folder / "structure.npz").is_file():
        raise ValueError(
            f"No weights at {folder}. `weights` is one of {SIZES}, or a folder that `export` wrote."
        )
    return folder


def load_backbone(weights: str) -> Backbone:
    folder = weights_folder(weights)
    if (folder / "adapters.npz").exists():
        from .large import built_backbone

        folder = built_backbone(folder)
    return read_backbone(folder)


def load_task(weights: str, name: str, lang: str = "zh") -> Task:
    """A language may have heads that are calibrated for it."""
    folder = weights_folder(weights)
    own = folder / f"{name}.{lang}.npz"
    return TASKS[name].from_bytes((own if own.exists() else folder / f"{name}.npz").read_bytes())
