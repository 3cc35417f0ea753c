"""Say what a data set holds, and refuse implausible gaze."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import read_boxes
from gazeact.footage import open_footage
from gazeact.labels import Labels
from gazeact.storage import atomic
from gazeact.summary import Coverage, summarise


def main(
    dataset: str,
    source: Dataset,
    labels: Path,
    frames: list[Path],
    points: list[Path],
    supervision: str,
    depth: int,
    learns_actions: bool,
    output: Path,
) -> None:
    read_boxes(source, read_clips(source))  # so that a fault in them shows before training
    with open_footage(frames) as footage, open_clips(points, "points") as stored:
        lengths = {name: clip.geometry.length for name, clip in footage.items()}
        coverage = {name: Coverage.of(p[:], p.attrs.get("tally", ())) for name, p in stored.items()}
    text = summarise(
        dataset, Labels.load(labels), lengths, coverage, supervision, depth, learns_actions
    )
    with atomic(output) as scratch:
        scratch.write_text(text, "utf-8")
