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
from gazeact.datasets.samples import (
    check_assumptions,
    merge_by_frame,
    sampling_step,
    undo_letterbox,
)
from gazeact.errors import InputError
from gazeact.video import list_files, typical_frame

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
    screen = _read_screen(root / GEOMETRY)
    parts = []
    for clip in (clip for clip in clips if recordings[clip.name]):
        first = typical_frame(clip.path, clip.fps)
        size = _read_size(root / RESOLUTION, clip.name, fps=1 / first.duration)
        samples = pd.concat(
            [_read_samples(f).assign(subject=s) for s, f in recordings[clip.name].items()],
            ignore_index=True,
        )
        samples[["x", "y"]] = undo_letterbox(samples[["x", "y"]].to_numpy(), screen, size)
        samples["fixated"] = (samples["event"] == "F") & np.isfinite(samples[["x", "y"]]).all(
            axis=1
        )
        where = f"{root / SAMPLES}, clip {clip.name!r}"
        check_assumptions(samples, where, "have the event letter F", GEOMETRY)
        samples[["x", "y"]] *= np.array(first.image.shape[1::-1])
        parts.append(merge_by_frame(samples, first.duration).assign(clip=clip.name))
    return stack(parts, GAZE_TYPES)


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


def _read_size(file: Path, name: str, fps: float) -> np.ndarray:
    """The width and height of the video that was shown, which must have run at the clip's rate."""
    pattern = (
        rf"^{re.escape(name)}(?:\.avi)?\s+([1-9]\d{{,5}})\s+([1-9]\d{{,5}})\b[ \t]*(\d+\.?\d*)?"
    )
    if not (line := re.search(pattern, read_text(file), re.MULTILINE)):
        raise InputError(f"{file}: no width and height for clip {name!r}")
    if line[3] and not np.isclose(float(line[3]), fps, rtol=0.05):
        raise InputError(
            f"{file}: clip {name!r} seems to have been shown at {line[3]} frames a second, but is "
            f"read at {fps:g}; set the data set's fps, or delete that column if it is not a rate"
        )
    return np.array([line[1], line[2]], float)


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
    start = samples["time"].to_numpy() / 1e6
    end = start + sampling_step(start, file)
    return samples[["x", "y", "event"]].assign(start=start, end=end)
