"""Place a batch's fixations in its frames."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import read_gaze
from gazeact.footage import open_footage
from gazeact.gaze.align import align
from gazeact.storage import write_hdf5


def main(source: Dataset, frames: Path, settings: dict, output: Path) -> None:
    with open_footage([frames]) as footage, write_hdf5(output, "points", settings) as file:
        gaze = read_gaze(source, [clip for clip in read_clips(source) if clip.name in footage])
        for name, clip in footage.items():
            file[key(name)], _ = align(gaze[gaze["clip"] == name], clip.geometry)
