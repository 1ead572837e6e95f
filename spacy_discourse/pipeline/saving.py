"""How a component is stored, as bytes or in a folder."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ..models.backbone import Backbone, read_backbone, shared_backbone

FORMAT_VERSION = 1
_BACKBONES = "discourse_backbones"
_SETTINGS = "discourse.json"
_HEADS = "heads.npz"
_METHOD = "method.msgpack"


class Saved(NamedTuple):
    """`method` is a paper's own, if there is one. `changed` holds settings that differ from the config."""

    backbone: Backbone
    heads: bytes
    method: bytes | None
    changed: dict[str, list[Any]]

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(
            {**self._asdict(), "version": FORMAT_VERSION, "backbone": self.backbone.files}
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Saved":
        parts = _checked(srsly.msgpack_loads(data))
        return cls(shared_backbone(parts["backbone"]), parts["heads"], parts["method"], parts["changed"])

    def to_disk(self, path: Path) -> None:
        """In a pipeline, the backbone goes once into a folder beside the components."""
        path.mkdir(parents=True, exist_ok=True)
        in_pipeline = all((path.parent / name).is_file() for name in ("config.cfg", "meta.json"))
        backbones = (path.parent if in_pipeline else path) / _BACKBONES
        self.backbone.write(backbones / self.backbone.key)
        (path / _HEADS).write_bytes(self.heads)
        (path / _METHOD).unlink(missing_ok=True)
        if self.method:
            (path / _METHOD).write_bytes(self.method)
        srsly.write_json(
            path / _SETTINGS,
            {"version": FORMAT_VERSION, "backbone": self.backbone.key, "changed": self.changed},
        )
        # Saving over an older pipeline would otherwise leave its backbone behind.
        used = {
            srsly.read_json(file)["backbone"]
            for file in (path / _SETTINGS, *backbones.parent.glob(f"*/{_SETTINGS}"))
        }
        for folder in backbones.iterdir():
            if folder.name not in used and (folder / "encoder.onnx").is_file():
                shutil.rmtree(folder)

    @classmethod
    def from_disk(cls, path: Path) -> "Saved":
        settings = _checked(srsly.read_json(path / _SETTINGS))
        key = settings["backbone"]
        own = path / _BACKBONES / key
        backbone = read_backbone(own if own.is_dir() else path.parent / _BACKBONES / key)
        if backbone.key != key:
            raise ValueError(
                f"The backbone saved for {path} is damaged: its files do not match their checksum."
            )
        method = (path / _METHOD).read_bytes() if (path / _METHOD).is_file() else None
        return cls(backbone, (path / _HEADS).read_bytes(), method, settings["changed"])


def _checked(saved: dict[str, Any]) -> dict[str, Any]:
    if saved["version"] != FORMAT_VERSION:
        raise ValueError(f"This component was saved in format {saved['version']}; upgrade spacy-discourse.")
    return saved
