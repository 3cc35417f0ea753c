"""mAP against measured CPU time."""

from pathlib import Path

import pandas as pd

from gazeact.reporting.curves import plot_cost
from gazeact.reporting.plots import drawing
from gazeact.tablestore import read_table


def main(dataset: str, sweep: Path, timings: list[Path], output: Path) -> None:
    rows = read_table(sweep, "sweep", "rows").query("combination == 'mask_only'")
    with drawing(output, f"What pruning first saves, on {dataset}", (11, 3.6)) as figure:
        plot_cost(figure, rows.merge(pd.concat(map(pd.read_csv, timings))))
