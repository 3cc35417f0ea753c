"""A table of gaze, in our own form or as an eye tracker exports it, read into seconds."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.config.datasets import Export
from gazeact.datasets.sheet import Sheet, read_sheet
from gazeact.errors import InputError

PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}
SLOWEST, FASTEST = 5, 2500  # Hz; under 1000 times apart, so only one unit can fit
BLANKS = ("", ".", "-", "nan", "na", "n/a", "#n/a", "null", "none")
TIMES = ("time", "start", "end", "duration", "onset")


def parse_gaze(file: Path, export: Export | None) -> pd.DataFrame:
    """`GAZE_COLUMNS` with positions as written, or NaN if lost. Samples also have `fixated`."""
    mapping = export or Export()
    advice = "; name other columns in the data set's export.columns"
    sheet = read_sheet(file, mapping.columns.headings, advice=advice)
    if export:
        between_clips = sheet.cells["clip"].isin(("", ".", *export.ignore))
        sheet = replace(sheet, cells=sheet.cells[~between_clips])
    else:
        blank = sheet.cells["x"].isin((*BLANKS, "NaN", "NA"))
        sheet.refuse("x", blank, "is no position; to drop lost gaze, give the data set export: {}")
    sheet.require("clip", "subject")
    cells = sheet.cells
    numeric = [name for name in (*TIMES, "x", "y") if name in cells]
    numbers = sheet.numbers(numeric, (*BLANKS, *mapping.lost_words) if export else ())
    lost = numbers["x"].isna() | numbers["y"].isna()
    lost |= numbers["x"].isin(mapping.lost_numbers) & numbers["y"].isin(mapping.lost_numbers)
    fixated = pd.Series(True, cells.index)
    if "event" in cells:
        fixated = cells["event"].str.lower() == mapping.fixation.lower()
        if len(cells) and not fixated.any():
            sheet.refuse("event", ~fixated, "marks no fixation, nor does any; set export.fixation")
    for name in numeric[:-2]:
        sheet.refuse(name, numbers[name].isna() & fixated & ~lost, "is not a number")

    numbers.loc[lost, ["x", "y"]] = np.nan
    _check_positions(numbers.loc[~lost, ["x", "y"]].to_numpy(), mapping, file)
    rows = cells[["clip", "subject"]].assign(x=numbers["x"], y=numbers["y"])
    rows = rows.assign(**_seconds(sheet, numbers, mapping))
    return rows.assign(fixated=fixated & ~lost) if "time" in cells else rows[fixated]


def _seconds(sheet: Sheet, numbers: pd.DataFrame, export: Export) -> dict[str, pd.Series]:
    """Each row's start and end, from its clip's first frame."""
    recordings = [sheet.cells["clip"], sheet.cells["subject"]]
    stamps, unit = numbers["time" if "time" in numbers else "start"], PER_SECOND[export.time]
    zero = numbers.get("onset", 0)
    if export.clock == "first_row":
        zero = stamps.groupby(recordings).transform("min")
    start = (stamps - zero) / unit
    if "time" in numbers:
        gaps = start.sort_values().groupby(recordings).diff()
        steps = gaps.where(gaps > 0).groupby(recordings).transform("median")
        _check_rate(steps.median(), export.time, sheet.path)
        return {"start": start, "end": start + steps.fillna(0)}
    if "duration" in numbers:
        sheet.refuse("duration", numbers["duration"] < 0, "is below 0")
        length = numbers["duration"] / PER_SECOND[export.duration or export.time]
        return {"start": start, "end": start + length}
    cause = "is before start; if it is a length, name it in export.columns.duration"
    sheet.refuse("end", numbers["end"] < stamps, cause)
    return {"start": start, "end": (numbers["end"] - zero) / unit}


def _check_rate(step: float, unit: str, file: Path) -> None:
    fitting = [
        name
        for name, count in PER_SECOND.items()
        if 1 / FASTEST <= round(step * PER_SECOND[unit] / count, 9) <= 1 / SLOWEST
    ]
    if unit not in fitting and not np.isnan(step):
        fix = f"export.time: {fitting[0]}" if fitting else "export.columns.start, for fixations"
        raise InputError(
            f"{file}: read as {unit}, samples are {step:g} s apart, "
            f"but eye trackers run at {SLOWEST} to {FASTEST} Hz; set {fix}"
        )


def _check_positions(points: np.ndarray, export: Export, file: Path) -> None:
    """Refuse positions that suit no frame, whatever its size."""
    reach = np.abs(points).max(axis=1, initial=0)
    if export.origin != "centre" and (zeros := (reach == 0).sum()) >= max(10, len(reach) / 20):
        raise InputError(
            f"{file}: {zeros} positions are 0, 0. Is that lost gaze? Set export.lost: [0]"
        )
    if len(points) > 10 and points.min() < 0 and (points == points.min()).mean() > 0.5:
        raise InputError(
            f"{file}: most positions are {points.min():g}. Is that lost gaze? Set export.lost"
        )
    reach = reach[reach > 0]
    if export.coordinates == "normalised" and (reach > 2).sum() > len(reach) / 2:
        raise InputError(
            f"{file}: most positions are above 2, so they are not normalised. "
            "Are they pixels? Set export.coordinates to pixels or screen"
        )
    if export.coordinates != "normalised" and (reach <= 1).sum() > len(reach) / 2:
        raise InputError(
            f"{file}: most positions are at most 1. They must be pixels, "
            "unless the data set has export.coordinates: normalised"
        )
