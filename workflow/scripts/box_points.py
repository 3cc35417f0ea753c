"""Draw the stand-in for gaze from a batch's annotated boxes."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.config.thesis import StandIn
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import read_boxes
from gazeact.footage import open_footage
from gazeact.gaze.stand_ins import points_in_boxes
from gazeact.seeds import generator
from gazeact.storage import write_hdf5


def main(
    source: Dataset, frames: Path, stand_in: StandIn, seed: int, settings: dict, output: Path
) -> None:
    with open_footage([frames]) as footage, write_hdf5(output, "points", settings) as file:
        boxes = read_boxes(source, [clip for clip in read_clips(source) if clip.name in footage])
        for name, clip in footage.items():
            own, rng = boxes[boxes["clip"] == name], generator(seed, "stand-in", name)
            file[key(name)] = points_in_boxes(own, clip.geometry, stand_in.points_per_frame, rng)
