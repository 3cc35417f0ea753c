"""Classify the grids of a batch of training clips, each with the network that has not seen it."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.networks import Extent, Precision
from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.recognition.folds import svm_folds
from gazeact.storage import write_hdf5


def main(
    labels: Path,
    frames: Path,
    models: list[Path],
    grid: Extent,
    seed: int,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    train = Labels.load(labels).train
    fold = dict(zip(train.clips, svm_folds(train, len(models), seed), strict=True))
    classifiers = [Classifier.load(model, device, precision) for model in models]
    with open_footage([frames]) as footage, write_hdf5(output, "grid", settings) as file:
        file.attrs["classes"] = train.classes
        for name, clip in progress(footage.items(), "classifying"):
            file[key(name)] = classifiers[fold[name]].on_grid(clip, grid)
