"""Signs that gaze was read in the wrong units or frame of reference."""

from typing import NamedTuple

import pandas as pd

from gazeact.errors import InputError
from gazeact.footage import Geometry
from gazeact.gaze.align import Tally

LONGEST_FIXATION = 20  # seconds
ENOUGH = 200  # fixations to judge their spread by


class Signs(NamedTuple):
    """Counts of a clip's fixations. Those on an image are not timed."""

    timed: int = 0
    overlong: int = 0
    at_outset: int = 0  # over within the first hundredth of the clip
    negative: int = 0
    upper_left: int = 0  # of the frame's centre
    lower_right: int = 0


def find_signs(fixations: pd.DataFrame, geometry: Geometry) -> Signs:
    """Of one clip."""
    seen = fixations.dropna()
    timed = seen if geometry.length > 1 else seen[:0]
    x, y = seen["x"] / geometry.source[0], seen["y"] / geometry.source[1]
    marked = [
        timed["end"] - timed["start"] > LONGEST_FIXATION,
        timed["end"].between(0, geometry.edges[-1] / 100),
        (x < 0) | (y < 0),
        (x < 0.5) & (y < 0.5),
        (x > 0.5) & (y > 0.5),
    ]
    return Signs(len(timed), *(int(each.sum()) for each in marked))


def check_reading(
    name: str, tally: Tally, signs: Signs, on_screen: bool, judges_spread: bool = True
) -> None:
    """Refuse a data set's gaze, naming the likely cause. `on_screen` is whether it was so read."""
    key, read, many = f"datasets.{name}.export", tally.read, judges_spread and tally.read >= ENOUGH
    display = f"Check {key}.screen and fit, or set {key}.coordinates: pixels"
    if not on_screen:
        display = f"Are they the screen's pixels? Set {key}.coordinates: screen, and {key}.screen"
    vouch = f"If people really looked there, set {key}.off_centre: true"
    for found, fault in [
        (
            signs.overlong > signs.timed / 2,
            f"last over {LONGEST_FIXATION} s. Are they seconds? For milliseconds set "
            f"{key}.time: ms, or {key}.duration: ms if only their lengths are",
        ),
        (
            tally.outside_time > signs.timed / 2,
            f"lie outside their clip's time. Does the clock run on between clips? Set {key}.clock: "
            f"first_row, or {key}.columns.onset. Are they seconds? If not, set {key}.time",
        ),
        (
            signs.at_outset > signs.timed / 2,
            f"end in the first 1% of their clip. Is the unit too small, as when seconds are read "
            f"as milliseconds? Set {key}.time",
        ),
        (
            signs.negative > read / 2 and not on_screen,
            f"lie left of or above the frame. Is 0, 0 its centre? Set {key}.origin: centre. "
            f"If they mark lost gaze, set {key}.lost",
        ),
        (tally.outside_frame > read / 2, f"lie outside the frame. {display}; check {key}.origin"),
        (
            many and signs.lower_right > 0.75 * read and tally.outside_frame > 0.05 * read,
            f"lie to the lower right, and many beyond the frame. {display}. {vouch}",
        ),
        (
            many and on_screen and signs.upper_left > 0.9 * read,
            f"lie to the upper left. {display}. {vouch}",
        ),
    ]:
        if found:
            raise InputError(f"datasets.{name}.gaze: most fixations {fault}")
