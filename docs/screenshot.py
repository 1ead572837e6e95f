"""Remake screenshot.png from the demo text. Needs Chromium and a Chinese font.

Usage: python docs/screenshot.py [WEIGHTS]
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_discourse import pipe_dated, render
from spacy_discourse.pipeline.loading import build_pipeline

DOCS = Path(__file__).resolve().parent
WIDTH = 920
REPORT_HEIGHT = "<script>document.title = document.documentElement.offsetHeight</script>"


def chromium(page: Path, height: int, *options: str) -> str:
    # Chromium's sandbox does not start in a container, and the page is our own.
    command = ["chromium", "--headless", "--no-sandbox", "--hide-scrollbars", *options]
    command += [f"--window-size={WIDTH},{height}", page.as_uri()]
    return subprocess.check_output(command, encoding="utf-8", stderr=subprocess.DEVNULL)


def main(weights: str = "sm") -> None:
    text = (DOCS.parent / "assets/demo.txt").read_text("utf-8")
    (doc,) = pipe_dated(build_pipeline("zh", weights), [(text, "2024-06-12")])
    with TemporaryDirectory() as folder:
        page = Path(folder, "demo.html")
        head = '<!DOCTYPE html><meta charset="utf-8"><body style="margin: 16px">'
        page.write_text(f"{head}{render(doc)}{REPORT_HEIGHT}", "utf-8")
        height = int(re.findall(r"<title>(\d+)", chromium(page, 600, "--dump-dom"))[0])
        chromium(page, height, "--force-device-scale-factor=1.2", f"--screenshot={DOCS / 'screenshot.png'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
