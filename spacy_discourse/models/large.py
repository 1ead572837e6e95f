"""The large model ships as adapters. Its int8 encoder is built once, in the user's cache."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .backbone import FILES
from .float_encoder import HUB_FILES, FloatEncoder
from .graph import build_graph

CACHE_VARIABLE = "SPACY_DISCOURSE_CACHE"
BASE_VARIABLE = "SPACY_DISCOURSE_BASE"
_PARTS = ("adapters.npz", "base.json", "means.npz", "shape.json", "structure.npz")


def built_backbone(folder: Path) -> Path:
    """The backbone for the adapters in `folder`. Each file appears whole or not at all."""
    key = hashlib.sha256(b"".join((folder / name).read_bytes() for name in _PARTS)).hexdigest()[:16]
    cache = Path(os.environ.get(CACHE_VARIABLE) or Path.home() / ".cache" / "spacy-discourse")
    target = cache / key
    if all((target / name).is_file() for name in FILES):
        return target
    _require_extra()
    from filelock import FileLock

    target.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / f"{key}.lock"):
        if not all((target / name).is_file() for name in FILES):
            for leftover in cache.glob(f"{key}.part*"):
                shutil.rmtree(leftover)
            encoder = adapted_encoder(folder)
            graph = build_graph(encoder, means=dict(np.load(folder / "means.npz")))
            files = {"encoder.onnx": graph, "tokenizer.json": encoder.tokenizer.encode()}
            with TemporaryDirectory(prefix=f"{key}.part", dir=cache) as staging:
                for name in FILES:
                    Path(staging, name).write_bytes(files.get(name) or (folder / name).read_bytes())
                    Path(staging, name).replace(target / name)
    return target


def adapted_encoder(folder: Path) -> FloatEncoder:
    with np.load(folder / "adapters.npz") as adapters:
        return base_encoder(folder).with_adapters(adapters)


def base_encoder(folder: Path) -> FloatEncoder:
    about = json.loads((folder / "base.json").read_text())
    source = hub_files(os.environ.get(BASE_VARIABLE) or about["name"])
    for name, checksum in about["sha256"].items():
        if file_checksum(source / name) != checksum:
            raise ValueError(
                f"{source / name} is not the file of {about['name']} that the large model was trained on."
            )
    shape = json.loads((folder / "shape.json").read_text())
    return FloatEncoder.from_hub_files(source, shape["window"], shape["context"])


def hub_files(name: str) -> Path:
    """The folder that holds a model's files: `name` itself if it is one, and otherwise a download."""
    if Path(name).is_dir() or Path(name).is_absolute():
        if missing := [file for file in HUB_FILES if not Path(name, file).is_file()]:
            raise FileNotFoundError(f"The encoder's folder {name} lacks {', '.join(missing)}.")
        return Path(name)
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, allow_patterns=list(HUB_FILES)))


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _require_extra() -> None:
    try:
        import filelock, huggingface_hub, onnx, safetensors  # noqa: E401, F401, I001
    except ImportError as error:
        raise ImportError(
            f'The large model needs {error.name}: pip install "spacy-discourse[large]"'
        ) from None
