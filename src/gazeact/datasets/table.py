"""A user's own study: `clips.csv`, and optionally `fixations.csv` and `boxes.csv`."""

from collections.abc import Collection, Sequence
from pathlib import Path
from unicodedata import normalize

import pandas as pd

from gazeact.datasets.records import BOX_COLUMNS, BOX_TYPES, GAZE_COLUMNS, GAZE_TYPES, Clip, stack
from gazeact.datasets.sheet import read_sheet

CLIPS, FIXATIONS, BOXES = "clips.csv", "fixations.csv", "boxes.csv"


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """The rows of `clips.csv`."""
    sheet = read_sheet(root / CLIPS, ["clip", "path", "split"], ["label", "group"])
    rows = sheet.cells.assign(
        path=[_locate(root, cell) for cell in sheet.cells["path"]],
        split=sheet.cells["split"].str.lower(),
    )
    sheet.refuse("clip", rows["clip"].duplicated(), "is listed twice")
    sheet.refuse("split", ~rows["split"].isin(["train", "test"]), "must be train or test")
    sheet.refuse("path", ~rows["path"].map(Path.exists).astype(bool), f"is not found in {root}")
    return [
        Clip(row.clip, row.path, row.split, _labels(row.label), row.group, fps)
        for row in rows.itertuples()
    ]


def gaze_files(file: Path, clips: Sequence[Clip]) -> list[Path]:
    """The one table of fixations."""
    return [file]


def read_gaze(file: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """These clips' rows of a table of fixations."""
    sheet = read_sheet(file, GAZE_COLUMNS, skip=_others(clips, known))
    rows = sheet.cells.assign(**sheet.numbers(["start", "end", "x", "y"]))
    sheet.refuse("end", rows["end"] < rows["start"], "is before start; it is a time, not a length")
    sheet.refuse("clip", ~rows["clip"].isin(known), "is not in the data set")
    return stack([rows], GAZE_TYPES)


def box_files(root: Path) -> list[Path]:
    """The table of boxes, if there is one."""
    return [root / BOXES] if (root / BOXES).exists() else []


def read_boxes(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """These clips' rows of `boxes.csv`."""
    if not box_files(root):
        return stack([], BOX_TYPES)
    sheet = read_sheet(root / BOXES, BOX_COLUMNS, skip=_others(clips, known))
    rows = sheet.cells.assign(**sheet.numbers(["frame", "x", "y", "w", "h"]))
    frame = rows["frame"]
    sheet.refuse("frame", (frame < 0) | (frame % 1 != 0), "must be a whole number, from 0")
    for side in "wh":
        sheet.refuse(side, rows[side] <= 0, "must be above 0")
    sheet.refuse("clip", ~rows["clip"].isin(known), "is not in the data set")
    return stack([rows], BOX_TYPES)


def _locate(root: Path, cell: str) -> Path:
    """A path as Windows writes it, or with accents as macOS stores them, is the same path."""
    spellings = [root / normalize(form, cell.replace("\\", "/")) for form in ("NFC", "NFD")]
    return next(filter(Path.exists, spellings), spellings[0])


def _labels(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label.strip() for label in cell.split("|") if label.strip()))


def _others(clips: Sequence[Clip], known: Collection[str]) -> set[str]:
    return set(known) - {clip.name for clip in clips}
