"""The test images' maps as they are scored, at each image's own size, for other tools."""

from pathlib import Path

import cv2

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.footage import open_footage
from gazeact.saliency.mapfile import map_names, write_maps
from gazeact.saliency.strided import StridedMaps
from gazeact.storage import write_hdf5


def main(
    source: Dataset, frames: list[Path], maps: list[Path], blur: float, settings: dict, output: Path
) -> None:
    clips = [clip for clip in read_clips(source) if clip.split == "test"]
    with (
        open_footage(frames) as images,
        open_clips(maps, "maps") as stored,
        write_hdf5(output, "saliency maps", settings) as file,
    ):
        for clip, name in zip(clips, map_names([clip.path for clip in clips]), strict=True):
            image = images[clip.name]
            model = StridedMaps.stored(stored[clip.name], blur * image.geometry.scale[1])
            resized = (cv2.resize(each, image.geometry.source) for each in model.maps(image.frames))
            write_maps(file, name, resized, still=True)
