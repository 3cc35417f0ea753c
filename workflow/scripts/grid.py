"""Classify the cuboids on the thesis's grid, for a batch."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.networks import Extent, Precision
from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.progress import progress
from gazeact.storage import write_hdf5


def main(
    frames: Path,
    model: Path,
    grid: Extent,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    classifier = Classifier.load(model, device, precision)
    with open_footage([frames]) as footage, write_hdf5(output, "grid", settings) as file:
        file.attrs["classes"] = classifier.net.classes
        for name, clip in progress(footage.items(), "classifying"):
            file[key(name)] = classifier.on_grid(clip, grid)
