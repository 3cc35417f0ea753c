"""Eye tracker samples of Actions in the Eye (Mathe and Sminchisescu).

The format is known only from another reader of it, so each assumption is checked.
"""

import io
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets.files import read_text
from gazeact.datasets.records import GAZE_TYPES, Clip, stack
from gazeact.errors import InputError
from gazeact.video import list_files, read_frames

SAMPLES, GEOMETRY, RESOLUTION = "samples", "geometry.txt", "resolution.txt"
SAMPLE_COLUMNS = ["time", "pupil_1", "pupil_2", "x", "y", "event"]


def recognises(root: Path) -> bool:
    """Whether a folder is in this layout."""
    return (root / SAMPLES).is_dir()


def gaze_files(root: Path, clips: Sequence[Clip]) -> list[Path]:
    """The two descriptions of the display, and a recording for each clip and subject."""
    recordings = _recordings(root)
    files = [file for clip in clips for file in recordings[clip.name].values()]
    return [root / GEOMETRY, root / RESOLUTION, *files]


def read_gaze(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """Fixation samples, merged to a row for each subject and frame so that pursuit is followed."""
    recordings = _recordings(root)
    if strangers := sorted(recordings.keys() - known):
        file = min(recordings[strangers[0]].values())
        raise InputError(f"{file}: clip {strangers[0]!r} is not in the data set")
    screen, sizes = _read_screen(root / GEOMETRY), _read_sizes(root / RESOLUTION)
    parts = []
    for clip in clips:
        if not recordings[clip.name]:
            continue
        if clip.name not in sizes:
            raise InputError(f"{root / RESOLUTION}: no line for clip {clip.name!r}")
        samples = pd.concat(
            [_read_samples(f).assign(subject=s) for s, f in recordings[clip.name].items()],
            ignore_index=True,
        )
        samples[["x", "y"]] = undo_letterbox(
            samples[["x", "y"]].to_numpy(), screen, sizes[clip.name]
        )
        _check_assumptions(samples, f"{root / SAMPLES}, clip {clip.name!r}")
        parts.append(_merge_by_frame(samples, clip))
    return stack(parts, GAZE_TYPES)


def undo_letterbox(points: np.ndarray, screen: np.ndarray, video: np.ndarray) -> np.ndarray:
    """Screen pixels (N, 2) as shares of a video that was scaled to fit the screen, and centred."""
    shown = video * (screen / video).min()
    return (points - (screen - shown) / 2) / shown


def _recordings(root: Path) -> defaultdict[str, dict[str, Path]]:
    """Files by clip and subject."""
    recordings: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    for file in list_files(root / SAMPLES, (".txt",)):
        if match := re.fullmatch(r"(\d+)_(.+?)(\.avi)?", file.stem):
            recordings[match[2]][match[1]] = file
    if not recordings:
        raise InputError(f"{root / SAMPLES}: no files named <subject>_<video>.avi.txt")
    return recordings


def _read_screen(file: Path) -> np.ndarray:
    numbers = np.array(re.findall(r"\d*\.?\d+", read_text(file)), float)
    if len(numbers) != 5 or numbers[-2:].min() < 100:
        raise InputError(f"{file}: expected five numbers, the last two the screen's pixels")
    return numbers[-2:]


def _read_sizes(file: Path) -> dict[str, np.ndarray]:
    lines = re.findall(r"(?m)^\s*(\S+?)(?:\.avi)?\s+([1-9]\d*)\s+([1-9]\d*)", read_text(file))
    return {name: np.array(size, float) for name, *size in lines}


def _read_samples(file: Path) -> pd.DataFrame:
    """One recording, with each sample's `start` and `end` in seconds."""
    text = re.sub(r"\A\s*[^\d\s-].*", "", read_text(file))  # drops a header line
    if not text.strip():
        return pd.DataFrame({name: np.empty(0) for name in ("start", "end", "x", "y", "event")})
    try:
        samples = pd.read_csv(io.StringIO(text), sep=r"\s+", header=None)
        samples.columns = SAMPLE_COLUMNS
        samples = samples.astype({"time": float, "x": float, "y": float})
    except ValueError as error:
        raise InputError(f"{file}: expected the columns {', '.join(SAMPLE_COLUMNS)}") from error
    start = samples["time"] / 1e6
    step = start.diff().median() if len(start) > 1 else 1 / 500
    if not 1 / 2500 < step < 1 / 25:
        raise InputError(
            f"{file}: expected microseconds at about 500 Hz; samples are {step:g} s apart"
        )
    return samples[["x", "y", "event"]].assign(start=start, end=start + step)


def _check_assumptions(samples: pd.DataFrame, where: str) -> None:
    fixated = samples["event"] == "F"
    inside = samples["x"].between(0, 1) & samples["y"].between(0, 1)
    for share, least, what in [
        (fixated.mean(), 0.25, "of the samples have the event letter F"),
        (inside[fixated].mean(), 0.5, f"of the gaze lands in the frame, given {GEOMETRY}"),
        ((samples.groupby("subject")["start"].min() < 1).mean(), 0.5, "of the clocks start at 0"),
    ]:
        if share < least:
            raise InputError(f"{where}: only {share:.0%} {what}; the format is not the one assumed")


def _merge_by_frame(samples: pd.DataFrame, clip: Clip) -> pd.DataFrame:
    """The longest fixation of each subject in each frame period, in pixels of the clip.

    Averaging across a saccade would put gaze between two targets, where nobody looked.
    """
    first = next(read_frames(clip.path, clip.fps))
    height, width = first.image.shape[:2]
    fixated = samples["event"] == "F"
    samples = samples.assign(
        frame=np.floor(samples["start"] / first.duration + 1e-6), fixation=(~fixated).cumsum()
    )
    rows = (
        samples[fixated]
        .groupby(["subject", "frame", "fixation"])
        .agg(start=("start", "min"), end=("end", "max"), x=("x", "mean"), y=("y", "mean"))
    )
    longest = (rows["end"] - rows["start"]).groupby(["subject", "frame"]).idxmax()
    rows = rows.loc[longest].reset_index()
    end = np.minimum(rows["end"], (rows["frame"] + 1) * first.duration)
    return rows.assign(clip=clip.name, end=end, x=rows["x"] * width, y=rows["y"] * height)
