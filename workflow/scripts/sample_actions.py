"""Cut cuboids around the fixations of the training clips, labelled by action."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.config.thesis import Sampling, View
from gazeact.datasets.clips import read_clips
from gazeact.footage import open_footage
from gazeact.labels import Labels
from gazeact.recognition.folds import svm_folds
from gazeact.sampling import action_examples, parse_extent, write_cuboids
from gazeact.seeds import generator
from gazeact.storage import write_hdf5


def main(
    source: Dataset,
    frames: list[Path],
    points: list[Path],
    cuboid: str,
    view: View,
    sampling: Sampling,
    seed: int,
    settings: dict,
    output: Path,
    fold: int | None = None,
    folds: int = 0,
) -> None:
    train = Labels.of(read_clips(source)).train
    if fold is not None:
        train = train[svm_folds(train, folds, seed) != fold]
    with open_footage(frames) as footage, open_clips(points, "points") as gaze:
        examples = [
            action_examples(
                footage[name],
                gaze[name][:],
                sampling.per_clip,
                targets,
                generator(seed, "action cuboids", name),
            )
            for name, targets in zip(train.clips, train.targets, strict=True)
        ]
        with write_hdf5(output, "cuboids", settings) as file:
            write_cuboids(
                file, examples, train.classes, parse_extent(cuboid), view, sampling.mirror
            )
