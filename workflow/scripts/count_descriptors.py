"""List how many descriptors each clip gave, and where they are."""

from pathlib import Path

import pandas as pd

from gazeact.clipstore import open_clips
from gazeact.reporting.markup import write_csv


def main(descriptors: list[Path], output: Path) -> None:
    with open_clips(descriptors, "descriptor batch") as clips:
        rows = [
            (name, group.file.filename, group.attrs["frames"], len(group["info"]))
            for name, group in clips.items()
        ]
    write_csv(pd.DataFrame(rows, columns=["clip", "file", "frames", "descriptors"]), output)
