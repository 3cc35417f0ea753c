"""Eye tracker samples in Dorr's `.coord` files, one for each clip and subject."""

import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets.files import composed, read_text
from gazeact.datasets.records import GAZE_TYPES, Clip, stack
from gazeact.datasets.samples import (
    check_assumptions,
    merge_by_frame,
    sampling_step,
    undo_letterbox,
)
from gazeact.errors import InputError
from gazeact.video import typical_frame

# The files mark no events. A saccade moves this share of the screen's width in this many seconds.
SACCADE_LENGTH, SACCADE_TIME = 0.015, 0.01
SCREEN = re.compile(r"(?m)^[ \t]*gaze[ \t]+([1-9]\d{0,5})[ \t]+([1-9]\d{0,5})(?!\d)")
FAR = 1e9  # pixels; a position beyond this marks a lost eye


def recognises(root: Path) -> bool:
    """Whether a folder holds such files."""
    return any(_files(root))


def gaze_files(root: Path, clips: Sequence[Clip]) -> list[Path]:
    """A recording for each clip and subject."""
    names = {composed(clip.name) for clip in clips}
    return sorted(file for file in _files(root) if _find_clip(composed(file.stem), names))


def read_gaze(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """Tracked samples outside saccades, merged to a row for each subject and frame."""
    recordings = _recordings(root, known)
    parts = []
    for clip in (clip for clip in clips if recordings[clip.name]):
        first = typical_frame(clip.path, clip.fps)
        size = np.array(first.image.shape[1::-1])
        samples = pd.concat(
            [_read_samples(f, size).assign(subject=s) for s, f in recordings[clip.name].items()],
            ignore_index=True,
        )
        where = f"{root}, clip {clip.name!r}"
        check_assumptions(samples, where, "are tracked and steady", "the line `gaze W H`")
        samples[["x", "y"]] *= size
        parts.append(merge_by_frame(samples, first.duration).assign(clip=clip.name))
    return stack(parts, GAZE_TYPES)


def _files(root: Path) -> Iterator[Path]:
    return root.rglob("[!.]*.coord")


def _find_clip(stem: str, names: Collection[str]) -> str | None:
    """The longest of the names within `stem` that cuts no number or word in two."""
    cuts = [0, *(token.end() for token in re.finditer(r"\d+|[A-Z]+[a-z]*|[a-z]+|.", stem))]
    pieces = (stem[start:end] for start, end in combinations(cuts, 2))
    return max((piece for piece in pieces if piece in names), key=len, default=None)


def _recordings(root: Path, known: Collection[str]) -> defaultdict[str, dict[str, Path]]:
    """Files by clip and subject."""
    recordings: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    names = {composed(name): name for name in known}
    for file in sorted(_files(root)):
        if (clip := _find_clip(stem := composed(file.stem), names)) is None:
            raise InputError(f"{file}: its name holds no clip of the data set")
        before, _, after = stem.rpartition(clip)
        rest = (*file.relative_to(root).parent.parts, before, after.removeprefix(".avi"))
        words = (part.strip("_-. ") for part in rest if part != clip)
        subject = "_".join(filter(None, words)) or "unnamed"
        if (twin := recordings[names[clip]].setdefault(subject, file)) != file:
            raise InputError(f"{file}: has the same clip and subject as {twin}")
    return recordings


def _read_samples(file: Path, size: np.ndarray) -> pd.DataFrame:
    """One recording of a clip of this width and height."""
    screen, rows = _parse(file)
    start, eyes = rows[:, 0] / 1e6, rows[:, 1:].reshape(len(rows), rows.shape[1] // 3, 3)
    step = sampling_step(start, file)
    tracked = (eyes[..., 2:] > 0) & (abs(eyes) < FAR).all(axis=2, keepdims=True)
    points = np.where(tracked, eyes[..., :2], 0).sum(axis=1) / tracked.sum(axis=1).clip(1)
    seen = tracked.any(axis=(1, 2))

    moves = pd.DataFrame(points[seen]).diff(max(1, round(SACCADE_TIME / step))).fillna(0)
    fixated = np.array(seen)
    fixated[seen] = np.linalg.norm(moves, axis=1) < SACCADE_LENGTH * screen[0]
    x, y = undo_letterbox(points, screen, size).T
    return pd.DataFrame({"start": start, "end": start + step, "x": x, "y": y, "fixated": fixated})


def _parse(file: Path) -> tuple[np.ndarray, np.ndarray]:
    """The resolution of the coordinates, and the rows of numbers."""
    text = read_text(file)
    if not (screen := SCREEN.search(text)):
        raise InputError(f"{file}: no line `gaze W H`")
    body = re.sub(r"(?m)^[ \t]*(#|gaze\b|geometry\b).*", "", text)
    expected = f"{file}: expected microseconds, then x, y and a confidence of 0 to 1 for each eye"
    try:
        rows = np.loadtxt(io.StringIO(body), ndmin=2) if body.strip() else np.empty((0, 4))
    except ValueError as error:
        raise InputError(expected) from error
    if (
        rows.shape[1] not in (4, 7)
        or (rows[:, 3::3] > 1).any()
        or not np.isfinite(rows[:, 0]).all()
    ):
        raise InputError(expected)
    return np.array(screen.groups(), float), rows
