"""Raw eye tracker samples, whichever format they came in.

A table of samples has `subject`, `start`, `end`, `fixated`, and `x`, `y` as shares of the frame.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.errors import InputError


def sampling_step(seconds: np.ndarray, file: Path) -> float:
    """The usual time between samples, which must suit an eye tracker."""
    if not np.isfinite(seconds).all():
        raise InputError(f"{file}: a time is missing or not finite")
    step = float(np.median(np.diff(seconds))) if len(seconds) > 1 else 1 / 500
    if not 1 / 2500 < step < 1 / 25:
        raise InputError(
            f"{file}: expected microseconds at 25 to 2500 Hz; samples are {step:g} s apart"
        )
    return step


def undo_letterbox(points: np.ndarray, screen: np.ndarray, video: np.ndarray) -> np.ndarray:
    """Screen pixels (N, 2) as shares of a video that was scaled to fit the screen, and centred."""
    return undo_centring(points, screen, video * (screen / video).min())


def undo_centring(points: np.ndarray, screen: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Screen pixels (N, 2) as shares of a video of the size `shown` in the screen's middle."""
    return (points - (screen - shown) / 2) / shown


def check_assumptions(samples: pd.DataFrame, where: str, usable: str, screen: str) -> None:
    """Refuse a misread clip. `usable` says what marks a fixation, `screen` what gave its size."""
    fixated = samples["fixated"]
    inside = samples["x"].between(0, 1) & samples["y"].between(0, 1)
    for share, least, what in [
        (fixated.mean(), 0.25, f"of the samples {usable}"),
        (inside[fixated].mean(), 0.5, f"of the gaze lands in the frame, given {screen}"),
        ((samples.groupby("subject")["start"].min() < 1).mean(), 0.5, "of the clocks start at 0"),
    ]:
        if share < least:
            raise InputError(f"{where}: only {share:.0%} {what}; the format is not the one assumed")


def merge_by_frame(samples: pd.DataFrame, period: float, robust: bool = False) -> pd.DataFrame:
    """The longest fixation of each subject in each frame period.

    Averaging across a saccade would put gaze between two targets, where nobody looked. `robust`
    takes the middle sample in place of the mean.
    """
    fixated = samples["fixated"]
    samples = samples.assign(
        frame=np.floor(samples["start"] / period + 1e-6), fixation=(~fixated).cumsum()
    )
    groups = samples[fixated].groupby(["subject", "frame", "fixation"])
    places = groups[["x", "y"]]
    rows = groups.agg(start=("start", "min"), end=("end", "max")).join(
        places.quantile(0.5, interpolation="lower") if robust else places.mean()
    )
    longest = (rows["end"] - rows["start"]).groupby(["subject", "frame"]).idxmax()
    rows = rows.loc[longest].reset_index()
    return rows.assign(end=np.minimum(rows["end"], (rows["frame"] + 1) * period))
