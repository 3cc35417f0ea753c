"""The gaze and the boxes of any data set."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Protocol

import pandas as pd

from gazeact import fingerprints
from gazeact.config.datasets import STAND_INS, Dataset
from gazeact.datasets import (
    actions_in_the_eye,
    coord,
    fixation_maps,
    hollywood2,
    mit1003,
    olympic_sports,
    table,
    toronto,
    ucf_sports,
)
from gazeact.datasets.clips import read_clips
from gazeact.datasets.display import place
from gazeact.datasets.records import BOX_TYPES, GAZE_TYPES, Clip, stack
from gazeact.errors import InputError


class GazeFormat(Protocol):
    """A module that reads recordings. `known` names every clip of the data set."""

    def gaze_files(self, source: Path, clips: Sequence[Clip], /) -> list[Path]: ...

    def read_gaze(
        self, source: Path, clips: Sequence[Clip], known: Collection[str], /
    ) -> pd.DataFrame: ...


def has_gaze(spec: Dataset) -> bool:
    """Whether there are recordings. A stand-in does not count."""
    return _find_gaze(spec) is not None


def read_gaze(spec: Dataset, clips: Sequence[Clip], known: Sequence[Clip] = ()) -> pd.DataFrame:
    """`GAZE_COLUMNS` for these clips, including rows outside the frame or the clip's time.

    Lost gaze has NaN for a position. `known` is every clip of the data set, if at hand.
    """
    if (found := _find_gaze(spec)) is None:
        return stack([], GAZE_TYPES)
    reader, source = found
    known = known or read_clips(spec)
    if reader is None:
        rows = table.gaze_table(source, spec.export).select(clips, known)
        return stack(place(rows, clips, spec.export), GAZE_TYPES)
    if spec.export:
        raise InputError(f"{source}: `export` describes one table of gaze, and this is not one")
    return reader.read_gaze(source, clips, {clip.name for clip in known})


def gaze_files(spec: Dataset, clips: Sequence[Clip]) -> list[Path]:
    """The files that hold these clips' gaze."""
    if (found := _find_gaze(spec)) is None:
        return []
    reader, source = found
    return reader.gaze_files(source, clips) if reader else [source]


def gaze_state(spec: Dataset, clips: Sequence[Clip]) -> str:
    """A fingerprint of these clips' gaze, and of no other's."""
    if (found := _find_gaze(spec)) and found[0] is None:
        state = table.gaze_table(found[1], spec.export).state(clips)
    else:
        state = fingerprints.of_files(gaze_files(spec, clips))
    return fingerprints.digest([state, spec.export])


def read_boxes(spec: Dataset, clips: Sequence[Clip], known: Sequence[Clip] = ()) -> pd.DataFrame:
    """`BOX_COLUMNS` for these clips. Boxes can outlast a video that was cut short."""
    if spec.layout == "ucf_sports":
        return ucf_sports.read_boxes(clips)
    if spec.layout == "table" and (boxes := table.box_table(spec.root)):
        return stack([boxes.select(clips, known or read_clips(spec))], BOX_TYPES)
    return stack([], BOX_TYPES)


def box_files(spec: Dataset, clips: Sequence[Clip]) -> list[Path]:
    """The files of these clips' own that hold their boxes."""
    return ucf_sports.box_files(clips) if spec.layout == "ucf_sports" else []


def box_state(spec: Dataset, clips: Sequence[Clip]) -> str:
    """A fingerprint of these clips' boxes, and of no other's."""
    if spec.layout == "table" and (boxes := table.box_table(spec.root)):
        return boxes.state(clips)
    return fingerprints.of_files(box_files(spec, clips))


def is_complete_ucf_sports(spec: Dataset, clips: Sequence[Clip]) -> bool:
    """Whether results can be set beside published ones: all 150 clips, 47 of them for testing."""
    return spec.layout in ("ucf_sports", "fixation_maps") and ucf_sports.is_complete(clips)


def is_complete_hollywood2(spec: Dataset, clips: Sequence[Clip]) -> bool:
    """Whether there are the published 823 training clips, 884 test clips and 12 classes."""
    return spec.layout == "hollywood2" and hollywood2.is_complete(clips)


def published_as(spec: Dataset, clips: Sequence[Clip]) -> str | None:
    """Which of MIT1003, Toronto and Olympic Sports these clips are the whole of, if any."""
    if mit1003.is_complete(clips):
        return "mit1003"
    if spec.layout == "toronto" and len(clips) == toronto.IMAGE_COUNT:
        return "toronto"
    if spec.layout == "olympic_sports" and olympic_sports.is_complete(clips):
        return "olympic_sports"
    return None


def _find_gaze(spec: Dataset) -> tuple[GazeFormat | None, Path] | None:
    """The reader and its source. One table for all clips has no reader."""
    if spec.gaze in STAND_INS:
        return None
    if spec.gaze is None:
        if spec.layout == "table" and (spec.root / table.FIXATIONS).exists():
            return None, spec.root / table.FIXATIONS
        if spec.layout == "fixation_maps" and any(spec.root.glob("*/*/fixation")):
            return fixation_maps, spec.root
        if spec.layout == "mit1003":
            return mit1003, spec.root
        if spec.layout == "toronto":
            return toronto, spec.root
        return None

    source = Path(spec.gaze)
    if not source.exists():
        raise InputError(f"{source}: no such gaze folder (stand-ins are {', '.join(STAND_INS)})")
    for file in (source, source / table.FIXATIONS):
        if file.is_file():
            return None, file
    if actions_in_the_eye.recognises(source):
        return actions_in_the_eye, source
    if fixation_maps.recognises(source):
        return fixation_maps, source
    if coord.recognises(source):
        return coord, source
    raise InputError(
        f"{source}: expected {table.FIXATIONS}, samples/, .coord files, or training/ and testing/"
    )
