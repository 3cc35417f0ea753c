"""A rough forecast of what a study will take."""

from collections.abc import Mapping
from typing import NamedTuple

from gazeact.config.pruning import GAZE_MASKS
from gazeact.study import Study

# Measured on one core of the machine in docs/benchmarks.md. For a million pixels of video, the CPU
# seconds to extract, the descriptors, and the bytes of each:
EXTRACTION = {
    "trajectories": (0.1, 2000, 350),
    "fast": (0.035, 1300, 350),
    "hoghof": (0.05, 1300, 150),
    "isa": (0.045, 260, 170),
}
WORD_SECONDS, CODEBOOK_SECONDS = 2e-8, 0.012  # for a stored byte; and a byte of a row, a start
POINT_SECONDS, POINT_SECONDS_A_PAIR = 3, 1e-5
MAP_SECONDS = 0.25  # a million working pixels
TRAINING_RATE = {"actions": 900, "video_saliency": 1800}  # cuboids a second
PER_CLIP = {"transfer": (2, 3e6), "image_saliency": (1, 1e6)}  # seconds and bytes


class Size(NamedTuple):
    """Of a data set. Pixels are in millions, over all frames."""

    pixels: float
    working_pixels: float


def forecast(study: Study, sizes: Mapping[str, Size]) -> dict[str, tuple[float, ...]]:
    """CPU seconds and bytes for the main tables of each part. Expect to be within a factor of 2."""
    config, costs = study.config, dict[str, tuple[float, ...]]()
    for part, name in study.roles:
        clips, size = study.clips(name), sizes[name]
        if part == "pruning":
            costs[part] = _pruning(study, size, len(clips))
            continue
        if part in PER_CLIP:
            costs[f"{part} on {name}"] = tuple(each * len(clips) for each in PER_CLIP[part])
            continue
        if part == "actions":
            sampling, epochs, kinds = config.actions.sampling, config.actions.training.epochs, 1
        else:
            training = config.saliency.networks[config.saliency.network].training
            sampling, epochs, kinds = config.saliency.sampling, training.epochs, 2
        trained = sum(clip.split == "train" for clip in clips)
        cuboids = trained * sampling.per_clip * kinds * (1 + sampling.mirror)
        disk = 3e6 * size.working_pixels + 17_640 * cuboids
        costs[part] = cuboids * epochs / TRAINING_RATE[part] + len(clips), disk
    return costs


def _pruning(study: Study, size: Size, clips: int) -> tuple[float, float]:
    config, masks = study.config, study.masks
    sweep, seconds, disk = config.pruning, 0.0, 0.0
    pixels = size.pixels / study.dataset(study.playing("pruning")).shrink ** 2
    points = 1 + len(masks) * len(sweep.coverages)
    codebooks, passes = 1, 1.0
    if sweep.codebook == "per_mask" or sweep.encoder == "fisher":
        passes += len(masks) * (sum(sweep.coverages) + len(sweep.coverages))  # encode, and read
        codebooks = points if sweep.codebook == "per_mask" else 1
    for kind in sweep.descriptors:
        is_fast = kind == "trajectories" and config.descriptors.trajectories.preset == "fast"
        extraction, rows, width = EXTRACTION["fast" if is_fast else kind]
        seconds += pixels * (extraction + passes * rows * width * WORD_SECONDS)
        seconds += codebooks * config.encoding.starts * width * CODEBOOK_SECONDS
        seconds += points * (POINT_SECONDS + POINT_SECONDS_A_PAIR * clips**2)
        disk += pixels * rows * (width + 10 + 4 * len(masks)) + points * 12 * clips**2
    if "analytical" in masks:
        seconds, disk = seconds + 0.02 * pixels, disk + 0.2e6 * pixels
    if {"learned", *GAZE_MASKS} & set(masks):
        seconds += size.working_pixels * MAP_SECONDS * ("learned" in masks)
        disk += 3.2e6 * size.working_pixels
    return seconds, disk
