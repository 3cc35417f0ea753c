"""What a data set holds, in words, and whether it has enough gaze to train on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gazeact.errors import InputError
from gazeact.gaze.align import Tally
from gazeact.labels import Labels

NAMES_SHOWN = 10


class Coverage(NamedTuple):
    """One clip's gaze, or its stand-in."""

    frames: int  # with at least one point
    tally: Tally


def summarise(
    name: str,
    labels: Labels,
    lengths: Mapping[str, int],
    coverage: Mapping[str, Coverage],
    supervision: str,
    depth: int,
    learns_actions: bool,
) -> str:
    """A few lines on clips, classes, splits and gaze. `depth` is a cuboid's number of frames."""
    splits = Counter(labels.splits.tolist())
    lines = [
        f"{name}: {len(lengths)} clips ({splits['train']} train, {splits['test']} test), "
        f"{sum(lengths.values())} frames, {len(labels.classes)} classes"
    ]
    counts = zip(labels.classes, labels.train.targets.T, labels.test.targets.T, strict=True)
    lines += [f"{label}: {train.sum()} train, {test.sum()} test" for label, train, test in counts]
    if short := [clip for clip, length in lengths.items() if length < depth]:
        lines.append(f"shorter than a cuboid, so their end frames repeat: {_listed(short)}")
    if supervision == "predicted":
        lines.append("stand-in: points drawn from predicted saliency")
    elif supervision != "none":
        _check_points(name, labels, coverage, supervision, learns_actions)
        lines += _describe_points(lengths, coverage, supervision)
    return "\n  ".join(lines) + "\n"


def _total(coverage: Mapping[str, Coverage]) -> Tally:
    return Tally(*np.sum([each.tally for each in coverage.values()], axis=0).tolist())


def _describe_points(
    lengths: Mapping[str, int], coverage: Mapping[str, Coverage], supervision: str
) -> list[str]:
    share = sum(each.frames for each in coverage.values()) / sum(lengths.values())
    read, outside_frame, outside_time, lost = _total(coverage)
    if supervision == "boxes":
        lines = [f"stand-in: points in annotated boxes, in {share:.0%} of frames"]
    else:
        lines = [
            f"{supervision} gaze: {read} fixations, in {share:.0%} of frames; dropped "
            f"{outside_frame} outside the frame and {outside_time} outside the clip's time"
            + f", besides {lost} rows of lost gaze"
            * bool(lost)
        ]
    if bare := [clip for clip, each in coverage.items() if not each.frames]:
        lines.append(
            "without points, so not trained on or scored for saliency, and pruned at random: "
            + _listed(bare)
        )
    return lines


def _check_points(
    name: str,
    labels: Labels,
    coverage: Mapping[str, Coverage],
    supervision: str,
    learns_actions: bool,
) -> None:
    key = f"datasets.{name}.gaze"
    seen = labels.train[np.array([coverage[clip].frames > 0 for clip in labels.train.clips], bool)]
    what = "boxes" if supervision == "boxes" else "gaze"
    if not len(seen.clips):
        raise InputError(f"{key}: no training clip has {what}")
    for label, targets in zip(labels.classes, seen.targets.T, strict=True):
        if learns_actions and not targets.any():
            raise InputError(f"{key}: no training clip of class {label!r} has {what}")


def _listed(clips: Sequence[str]) -> str:
    more = len(clips) - NAMES_SHOWN
    return ", ".join(clips[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
