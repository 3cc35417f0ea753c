"""Note each clip's split, classes and group."""

from pathlib import Path

from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.labels import Labels


def main(source: Dataset, settings: dict, output: Path) -> None:
    Labels.of(read_clips(source), ranked=source.layout == "olympic_sports").save(output, settings)
