"""Cut cuboids around fixations and non-fixations of the training clips."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.config.thesis import Sampling, View
from gazeact.footage import open_footage
from gazeact.sampling import SALIENCY_CLASSES, parse_extent, saliency_examples, write_cuboids
from gazeact.seeds import generator
from gazeact.storage import write_hdf5


def main(
    frames: list[Path],
    points: list[Path],
    cuboid: str,
    view: View,
    sampling: Sampling,
    distance: float,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    extent = parse_extent(cuboid)
    with open_footage(frames) as footage, open_clips(points, "points") as gaze:
        examples = [
            saliency_examples(
                footage[name],
                gaze[name][:],
                sampling.per_clip,
                distance * extent[0],
                generator(seed, "saliency cuboids", name),
            )
            for name in footage
        ]
        with write_hdf5(output, "cuboids", settings) as file:
            write_cuboids(file, examples, SALIENCY_CLASSES, extent, view, sampling.mirror)
