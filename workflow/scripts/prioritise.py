"""Rank every descriptor by one mask, for Weibull sampling at any coverage."""

from pathlib import Path

import numpy as np

from gazeact.clipstore import key, open_clips
from gazeact.descriptors.masking import lots
from gazeact.encoding import masks
from gazeact.footage import open_footage
from gazeact.progress import progress
from gazeact.saliency.human import HumanGaze
from gazeact.seeds import generator
from gazeact.storage import write_hdf5

SAMPLED = 1_000_000  # training priorities that λ is solved on


def main(
    mask: str,
    descriptors: list[Path],
    maps: list[Path],
    frames: list[Path],
    points: list[Path],
    blur: tuple[float, float] | None,
    shape: float,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    with (
        open_clips(descriptors, "descriptor batch") as clips,
        open_clips(maps, "maps") as stored,
        open_clips(points, "points") as gaze,
        open_footage(frames) as footage,
        write_hdf5(output, "priorities", settings) as file,
    ):
        train = {name for name, clip in clips.items() if clip.attrs["split"] == "train"}
        share, sampled = SAMPLED / max(sum(len(clips[name]["info"]) for name in train), 1), []
        for name, clip in progress(clips.items(), mask):
            centres, rng = masks.read_centres(clip), generator(seed, mask, name)
            if blur:
                sigma = blur[0] * footage[name].geometry.scale[1]
                seen = HumanGaze(gaze[name][:], sigma, blur[1]).maps(footage[name].frames)
                places = masks.offset(centres, rng) if mask == "offset_empirical" else centres
                values = masks.look_up(seen, places)
            elif maps:
                values = masks.look_up(stored[name], centres)
            else:
                near = masks.central(centres)
                values = {"central": near, "peripheral": 1 - near, "random": np.ones_like(near)}[
                    mask
                ]
            unmasked, own_seed = bool(blur) and not len(gaze[name]), int(rng.integers(2**32))
            own = masks.priorities(values, centres, shape, own_seed)
            entry = file.create_dataset(
                key(name), data=lots(centres, own_seed) if unmasked else own
            )
            entry.attrs["unmasked"] = unmasked
            if name in train and not unmasked:
                sampled.append(own[rng.random(len(own)) < share])
        file[key(masks.TRAINING)] = np.concatenate(sampled)
