"""The papers' methods and ours on each data set."""

from pathlib import Path

import pandas as pd

from gazeact.config.thesis import Intervals
from gazeact.reporting.entries import Entry
from gazeact.reporting.leaderboard import entry_rows, shaped
from gazeact.reporting.markup import write_csv, write_renderings


def main(entries: list[Entry], intervals: Intervals, seed: int, outputs: list[Path]) -> None:
    rows = pd.concat([entry_rows(entry, intervals, seed) for entry in entries], ignore_index=True)
    rows = rows.drop_duplicates(["dataset", "method", "metric"])  # a data set may play two parts
    rows["cpu_seconds"] = rows["cpu_seconds"].fillna(
        rows.groupby(["dataset", "method"])["cpu_seconds"].transform("first")
    )
    caption = (
        f"Every method on the test clips, with {intervals.confidence:.0%} bootstrap intervals. "
        "CPU time is that of all the jobs behind a row, training included. The ablations share "
        "the recommended model's jobs."
    )
    write_csv(rows, outputs[0])
    write_renderings(shaped(rows), caption, outputs[1:])
