"""Which files make up the corpora, by hash: a file's name can be source text too.

A manifest names a repository on a line of its own, followed by a line for each of its files:
the digest of its path, a tab, and the git blob hash of its content.
"""

import hashlib
from pathlib import Path

from .base import digest

Files = dict[str, str]


def folder_of(repository: str) -> str:
    return repository.replace("/", "+")


def blob_hash(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def hash_files(folder: Path) -> Files:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {digest(path.relative_to(folder).as_posix()): blob_hash(path.read_bytes()) for path in paths}


def write_manifest(root: Path, manifest: Path) -> None:
    """List every file in the `<owner>+<repo>` folders under `root`."""
    lines = []
    for name in sorted(folder.name for folder in root.glob("*+*") if folder.is_dir()):
        lines.append(name.replace("+", "/", 1))
        lines += map("\t".join, sorted(hash_files(root / name).items()))
    if not lines:
        raise FileNotFoundError(f"{root} holds no <owner>+<repo> folder.")
    manifest.write_text("\n".join(lines) + "\n", "utf-8")


def read_manifest(manifest: Path) -> dict[str, Files]:
    repositories: dict[str, Files] = {}
    files = None
    for number, line in enumerate(manifest.read_text("utf-8").splitlines(), 1):
        match line.split("\t"):
            case [repository] if repository.count("/") == 1:
                files = repositories.setdefault(repository, {})
            case [path, blob] if files is not None:
                files[path] = blob
            case _:
                raise ValueError(f"{manifest}, line {number}: neither owner/repo nor a file's two hashes.")
    return repositories
