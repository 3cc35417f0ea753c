"""Learn tICA and ICA filters from random patches of the training images."""

from functools import partial
from pathlib import Path

from gazeact.config.images import Tica
from gazeact.footage import open_footage
from gazeact.sampling import random_patches
from gazeact.seeds import generator
from gazeact.storage import write_hdf5
from gazeact.tica.filters import learn_banks


def main(frames: list[Path], tica: Tica, seed: int, settings: dict, output: Path) -> None:
    with open_footage(frames) as images:
        patches = partial(random_patches, images, tica.view, tica.patch, tica.patches, seed)
        banks = learn_banks(patches, tica, generator(seed, "tica"))
    with write_hdf5(output, "filter banks", settings) as file:
        for name, bank in banks.items():
            file.create_group(name).update(bank._asdict())
