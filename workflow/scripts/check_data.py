"""Show the summaries of the data sets in use."""

import logging
from pathlib import Path

from gazeact.storage import atomic


def main(summaries: list[Path], output: Path) -> None:
    text = "".join(path.read_text("utf-8") for path in summaries)
    logging.getLogger("gazeact").info(text)
    with atomic(output) as scratch:
        scratch.write_text(text, "utf-8")
