"""A user's own study: `clips.csv`, and optionally `fixations.csv` and `boxes.csv`."""

from os.path import exists
from pathlib import Path
from unicodedata import normalize

import pandas as pd

from gazeact.config.datasets import Export
from gazeact.datasets.by_clip import ByClip, parse_once
from gazeact.datasets.export import parse_gaze
from gazeact.datasets.records import BOX_COLUMNS, Clip
from gazeact.datasets.sheet import read_sheet

CLIPS, FIXATIONS, BOXES = "clips.csv", "fixations.csv", "boxes.csv"


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """The rows of `clips.csv`."""
    sheet = read_sheet(root / CLIPS, ["clip", "path", "split"], ["label", "group"])
    sheet.require("clip", "path", "split")
    for name, cells in sheet.cells.items():
        sheet.refuse(name, cells.str.contains(r"[\x00-\x1f]"), "holds a control character")
    rows = sheet.cells.assign(
        path=[_locate(root, cell) for cell in sheet.cells["path"]],
        split=sheet.cells["split"].str.lower(),
    )
    sheet.refuse("clip", rows["clip"].duplicated(), "is listed twice")
    sheet.refuse("split", ~rows["split"].isin(["train", "test"]), "must be train or test")
    sheet.refuse("path", ~rows["path"].map(exists).astype(bool), f"is not found in {root}")
    return [
        Clip(row.clip, row.path, row.split, _labels(row.label), row.group, fps)
        for row in rows.itertuples()
    ]


def gaze_table(file: Path, export: Export | None) -> ByClip:
    """A table of fixations or samples."""
    return parse_once(parse_gaze, file, export)


def box_table(root: Path) -> ByClip | None:
    """`boxes.csv`, if there is one."""
    return parse_once(_parse_boxes, root / BOXES) if (root / BOXES).exists() else None


def _parse_boxes(file: Path) -> pd.DataFrame:
    sheet = read_sheet(file, BOX_COLUMNS)
    sheet.require(*BOX_COLUMNS)
    rows = sheet.cells.assign(**sheet.numbers(["frame", "x", "y", "w", "h"]))
    frame = rows["frame"]
    whole = frame.between(0, 2**31) & (frame % 1 == 0)
    sheet.refuse("frame", ~whole, "must be a whole number, from 0")
    for side in "wh":
        sheet.refuse(side, rows[side] <= 0, "must be above 0")
    return rows


def _locate(root: Path, cell: str) -> Path:
    """A path as Windows writes it, or with accents as macOS stores them, is the same path."""
    spellings = [root / normalize(form, cell.replace("\\", "/")) for form in ("NFC", "NFD")]
    return next(filter(exists, spellings), spellings[0])


def _labels(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label.strip() for label in cell.split("|") if label.strip()))
