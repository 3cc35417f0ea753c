"""The Toronto images and their gaze (Bruce and Tsotsos)."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets import stills
from gazeact.datasets.files import find_holder, innermost, subfolders
from gazeact.datasets.matlab import read_matlab
from gazeact.datasets.records import GAZE_TYPES, Clip, stack
from gazeact.errors import InputError
from gazeact.image import read_image

IMAGES, RAW, POOLED = "Original Image Set", "Raw", "origfixdata.mat"
IMAGE_COUNT = 120
TEST_BELOW = "4b"  # the 40 lowest digests of the full set
SHAPE = (511, 681)
SCREEN_SCALE = 1.5  # screen pixels to an image's
SECONDS = 4.0
ROW = re.compile(rb"\s*\d+\.\s" + rb",".join([rb"\s*(-?\d{1,4}(?:\.\d+)?)\s*"] * 5))


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """Every image, named by its number."""
    clips = stills.read_clips(innermost(find_holder(root, IMAGES) / IMAGES), TEST_BELOW)
    numbers = {str(number + 1) for number in range(IMAGE_COUNT)}
    for clip in clips:
        if clip.name not in numbers:
            raise InputError(f"{clip.path}: expected images named 1 to {IMAGE_COUNT}")
    return clips


def gaze_files(root: Path, clips: Sequence[Clip]) -> list[Path]:
    """A file for each image and subject, or else the one that pools them."""
    home = find_holder(root, IMAGES)
    if (home / RAW).is_dir():
        return [file for _, files in _recordings(home, clips) for file in files]
    return [_pooled_file(home)]


def read_gaze(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """Fixations by subject if `Raw/` is there, and pooled if not."""
    for clip in clips:
        if read_image(clip.path).shape[:2] != SHAPE:
            raise InputError(f"{clip.path}: the gaze is for images of {SHAPE[1]}x{SHAPE[0]} pixels")
    home = find_holder(root, IMAGES)
    if not (home / RAW).is_dir():
        return stack(_read_pooled(_pooled_file(home), clips), GAZE_TYPES)
    found = _recordings(home, clips)
    return stack((_read_fix(file, clip) for clip, files in found for file in files), GAZE_TYPES)


def _recordings(home: Path, clips: Sequence[Clip]) -> list[tuple[Clip, list[Path]]]:
    subjects = subfolders(raw := innermost(home / RAW))
    return [(clip, stills.recordings(subjects, f"{clip.name}.fix", raw)) for clip in clips]


def _pooled_file(home: Path) -> Path:
    if not (home / POOLED).is_file():
        raise InputError(f"{home}: holds no gaze; expected {RAW}/ or {POOLED}")
    return home / POOLED


def _read_fix(file: Path, clip: Clip) -> pd.DataFrame:
    """One subject's fixations. Some of the published rows are garbage, and are skipped."""
    try:
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror})") from error
    rows = [list(map(float, m.groups())) for m in map(ROW.fullmatch, data.splitlines()) if m]
    if not rows and not re.search(rb"No fixations|Fixation Listing", data):
        raise InputError(f"{file}: expected rows `k. x, y, begin, end, duration`")
    table = pd.DataFrame(rows, columns=["x", "y", "start", "end", "duration"], dtype=float)
    table[["x", "y"]] = (table[["x", "y"]] / SCREEN_SCALE).round() - 1
    timed = table["start"].between(0, table["end"])
    return table[timed].assign(clip=clip.name, subject=file.parent.name)


def _read_pooled(file: Path, clips: Sequence[Clip]) -> Iterator[pd.DataFrame]:
    cells = np.ravel(read_matlab(file).get("white", []))
    for clip in clips:
        index = int(clip.name) - 1
        if index >= len(cells) or np.shape(cells[index]) != SHAPE:
            raise InputError(f"{file}: the cell array `white` has no map of image {clip.name}")
        yield stills.pooled(cells[index] > 0, clip, SECONDS, file)
