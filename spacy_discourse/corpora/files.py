"""Finding a corpus's files."""

from pathlib import Path


def find(folder: Path, pattern: str) -> list[Path]:
    """The matching files in a fixed order. A corpus that is not there is an error, not an empty corpus."""
    paths = sorted(folder.glob(pattern), key=Path.as_posix)
    if not paths:
        raise FileNotFoundError(f"No file matches {folder / pattern}. Fetch the corpora first.")
    return paths
