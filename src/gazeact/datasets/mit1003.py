"""MIT1003: images and their gaze (Judd, Ehinger, Durand and Torralba)."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets import stills
from gazeact.datasets.files import find_holder, innermost, subfolders
from gazeact.datasets.matlab import read_matlab
from gazeact.datasets.records import GAZE_TYPES, Clip, stack
from gazeact.datasets.samples import check_assumptions
from gazeact.errors import InputError
from gazeact.image import read_image

IMAGES, RAW, MAPS = "ALLSTIMULI", "DATA", "ALLFIXATIONMAPS"
STEMS_DIGEST = "9388fc6e30e42df7113a3d0a63beee76cb9d752b8326e4ca28e4d331b847389c"
TEST_BELOW = "1b2c"  # the 100 lowest digests of the full set
RATE, SECONDS = 240, 3.0
SACCADE_SPEED = 30 * 35  # pixels a second, at 35 a degree
REACH = 3  # samples on either side, for smoothing and for speed
SHORTEST_FIXATION = 12  # samples


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """Every image, named by its stem."""
    return stills.read_clips(innermost(find_holder(root, IMAGES) / IMAGES), TEST_BELOW)


def is_complete(clips: Sequence[Clip]) -> bool:
    """Whether the files bear the 1,003 published names, in whichever layout."""
    return stills.digest("\n".join(sorted(clip.path.stem for clip in clips))) == STEMS_DIGEST


def gaze_files(root: Path, clips: Sequence[Clip]) -> list[Path]:
    """A file for each image and subject, or else a map for each image."""
    return [file for files in _find_files(root, clips) for file in files]


def read_gaze(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """Fixations by subject if `DATA/` is there, and pooled if not."""
    parts = (
        _read_raw(files, clip) if files[0].suffix == ".mat" else _read_map(files[0], clip)
        for clip, files in zip(clips, _find_files(root, clips), strict=True)
    )
    return stack(parts, GAZE_TYPES)


def _find_files(root: Path, clips: Sequence[Clip]) -> list[list[Path]]:
    home = find_holder(root, IMAGES)
    if (raw := innermost(home / RAW)).is_dir():
        subjects = subfolders(raw)
        return [stills.recordings(subjects, f"{clip.name}.mat", raw) for clip in clips]
    maps = [innermost(home / MAPS) / f"{clip.name}_fixPts.jpg" for clip in clips]
    for file in maps:
        if not file.is_file():
            raise InputError(f"{file}: no such map, and no {RAW}/ to take the gaze from")
    return [[file] for file in maps]


def _read_map(file: Path, clip: Clip) -> pd.DataFrame:
    marked = read_image(file)[..., 0] > 127  # JPEG rings around each point
    if marked.shape != read_image(clip.path).shape[:2]:
        raise InputError(f"{file}: differs in size from {clip.path}")
    if not marked.any():
        raise InputError(f"{file}: no pixel is marked; expected white points on black")
    return stills.pooled(marked, clip, SECONDS, file)


def _read_raw(files: Sequence[Path], clip: Clip) -> pd.DataFrame:
    """Each subject's fixations but the first, which rests where the trial began."""
    where = f"{files[0]} and the other subjects' files of that name"
    recordings = [_read_samples(file) for file in files]
    if not SECONDS / 2 < (usual := np.median([len(r) for r in recordings]) / RATE) < SECONDS * 2:
        raise InputError(f"{where}: expected about {SECONDS:g} s at {RATE} Hz, not {usual:.1f} s")
    samples = pd.concat([r for r in recordings if len(r)], ignore_index=True)
    height, width = read_image(clip.path).shape[:2]
    shares = samples.assign(x=samples["x"] / width, y=samples["y"] / height)
    check_assumptions(shares, where, "are slow enough for a fixation", f"the size of {clip.path}")

    runs = samples[samples["fixated"]].groupby(["subject", "run"])
    rows = runs.agg(
        start=("start", "min"), end=("end", "max"), x=("x", "median"), y=("y", "median")
    )
    rows = rows[runs.size() >= SHORTEST_FIXATION].reset_index()
    return rows[rows.duplicated("subject")].assign(clip=clip.name)


def _read_samples(file: Path) -> pd.DataFrame:
    """One recording in pixels, with a number for each `run` of slow samples."""
    points = _eye_data(file)
    seen = (np.isfinite(points) & (points >= 0)).all(axis=1)  # blinks are negative
    track = pd.DataFrame(np.where(seen[:, None], points - 1, np.nan), columns=["x", "y"])
    smooth = track.rolling(2 * REACH + 1, center=True, min_periods=1).median()
    moves = (smooth.shift(-REACH) - smooth.shift(REACH)).fillna(0)
    fixated = seen & (np.linalg.norm(moves, axis=1) * RATE / (2 * REACH) < SACCADE_SPEED)
    start = np.arange(len(track)) / RATE
    times = {"start": start, "end": start + 1 / RATE}
    return track.assign(subject=file.parent.name, **times, fixated=fixated, run=(~fixated).cumsum())


def _eye_data(file: Path) -> np.ndarray:
    """(N, 2) pixels that count from 1. The variable has the image's name, perhaps cut short."""
    expected = f"{file}: expected one structure whose DATA(1).eyeData has a row of x, y a sample"
    try:
        [trial] = read_matlab(file).values()
        points = np.asarray(trial.flat[0].DATA.flat[0].eyeData, float)
    except InputError:
        raise
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise InputError(expected) from error
    if not points.size:
        return np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] not in (2, 3):  # a third column labels the samples
        raise InputError(expected)
    return points[:, :2]
