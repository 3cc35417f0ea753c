"""Draw the stand-in for gaze from a batch's predicted saliency."""

from pathlib import Path

from gazeact.clipstore import key, open_clips
from gazeact.config.thesis import StandIn
from gazeact.footage import open_footage
from gazeact.gaze.stand_ins import points_from_maps
from gazeact.saliency.strided import StridedMaps
from gazeact.seeds import generator
from gazeact.storage import write_hdf5


def main(
    frames: Path, maps: Path, stand_in: StandIn, seed: int, settings: dict, output: Path
) -> None:
    with (
        open_footage([frames]) as footage,
        open_clips([maps], "maps") as stored,
        write_hdf5(output, "points", settings) as file,
    ):
        for name, clip in footage.items():
            saliency = StridedMaps.stored(stored[name]).maps(clip.frames)
            rng = generator(seed, "stand-in", name)
            file[key(name)] = points_from_maps(saliency, stand_in.points_per_frame, rng)
