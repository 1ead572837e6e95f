"""Download the corpora from their pinned commits: `python -m spacy_discourse.corpora.fetch DESTINATION`."""

import argparse
import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .base import digest
from .manifest import Files, blob_hash, folder_of, hash_files, read_manifest

GITHUB = "https://github.com"


class FetchError(RuntimeError):
    """A file could not be had, or is not the one that the manifest lists."""


def fetch(destination: Path, manifest: Path, base_url: str = GITHUB) -> int:
    """Add the manifest's files that `destination` lacks, and count them. Nothing is overwritten or deleted.

    The commits are those of the `sources.tsv` beside the manifest.
    """
    with manifest.with_name("sources.tsv").open(encoding="utf-8") as table:
        commits = {row["repository"]: row["commit"] for row in csv.DictReader(table, delimiter="\t")}
    added = 0
    for repository, files in read_manifest(manifest).items():
        if repository not in commits:
            raise FetchError(f"sources.tsv pins no commit of {repository}.")
        folder = destination / folder_of(repository)
        if missing := _missing(folder, files):
            for path, content in _download(f"{base_url}/{repository}", commits[repository], missing):
                _write(folder / path, content)
                added += 1
    return added


def _missing(folder: Path, files: Files) -> Files:
    present = hash_files(folder)
    changed = {key for key in files.keys() & present.keys() if files[key] != present[key]}
    if changed:
        path = next(p for p in folder.rglob("*") if digest(p.relative_to(folder).as_posix()) in changed)
        raise FetchError(f"{path} differs from the manifest. Move it away and fetch again.")
    return {key: blob for key, blob in files.items() if key not in present}


def _download(url: str, commit: str, files: Files) -> Iterator[tuple[str, bytes]]:
    """Fetch the commit's trees alone, and then only the wanted blobs, in one request."""
    with TemporaryDirectory() as clone:

        def git(*arguments: str, stdin: str = "") -> bytes:
            command = ["git", "--git-dir", clone, "-c", "fetch.negotiationAlgorithm=noop", *arguments]
            environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
            result = subprocess.run(command, input=stdin.encode(), capture_output=True, env=environment)
            if result.returncode:
                raise FetchError(f"{url} at {commit}: {result.stderr.decode(errors='replace').strip()}")
            return result.stdout

        git("init", "--bare")
        git("remote", "add", "origin", url)
        git("fetch", "--no-tags", "--filter=blob:none", "--depth=1", "origin", commit)
        blobs = _select(git("ls-tree", "-r", "-z", commit), files, f"{url} at {commit}")
        git("fetch", "--no-tags", "--filter=blob:none", "--stdin", "origin", stdin="\n".join(blobs.values()))
        for path, blob in blobs.items():
            content = git("cat-file", "blob", blob)
            if blob_hash(content) != blob:
                raise FetchError(f"{url} at {commit}: {path} arrived damaged.")
            yield path, content


def _select(tree: bytes, files: Files, source: str) -> dict[str, str]:
    """The path and blob of each wanted file in the output of `git ls-tree -z`."""
    blobs = {}
    for entry in tree.decode(errors="replace").split("\0")[:-1]:
        header, path = entry.split("\t", 1)
        if expected := files.get(digest(path)):
            if header.split()[2] != expected:
                raise FetchError(f"{source}: {path} differs from the manifest.")
            blobs[path] = expected
    if len(blobs) < len(files):
        raise FetchError(f"{source} lacks {len(files) - len(blobs)} of the manifest's files.")
    return blobs


def _write(path: Path, content: bytes) -> None:
    """An interrupted run leaves no half-written file under the real name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as staging:
        staged = Path(staging, "part")
        staged.write_bytes(content)
        staged.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Download the corpora from their pinned commits.")
    parser.add_argument("destination", type=Path)
    parser.add_argument("--manifest", type=Path, default=Path("assets/corpora.tsv"))
    parser.add_argument("--base-url", default=GITHUB)
    arguments = parser.parse_args()
    try:
        added = fetch(arguments.destination, arguments.manifest, arguments.base_url)
    except (FetchError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    print(f"{arguments.destination} is complete: {added} files added.")


if __name__ == "__main__":
    main()
