"""Cut fixated and unfixated patches out of the training images."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.config.networks import Extent
from gazeact.config.thesis import Sampling, View
from gazeact.footage import open_footage
from gazeact.sampling import SALIENCY_CLASSES, image_examples, write_cuboids
from gazeact.storage import write_hdf5


def main(
    frames: list[Path],
    points: list[Path],
    protocol: str,
    cuboid: Extent,
    view: View,
    sampling: Sampling,
    sigma: float,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    with open_footage(frames) as footage, open_clips(points, "points") as stored:
        gaze, margin = {name: each[:] for name, each in stored.items()}, max(cuboid[:2]) // 2
        examples = image_examples(
            footage, gaze, protocol.replace("-", "/"), sigma, margin, sampling.per_clip, seed
        )
        with write_hdf5(output, "cuboids", settings) as file:
            write_cuboids(file, examples, SALIENCY_CLASSES, cuboid, view, sampling.mirror)
