"""Figures 2 to 4: mAP against coverage."""

from pathlib import Path

from gazeact.reporting.curves import plot_coverage
from gazeact.reporting.plots import drawing
from gazeact.tablestore import read_table


def main(dataset: str, sweep: Path, output: Path) -> None:
    with drawing(output, f"Pruning on {dataset}", (10, 10)) as figure:
        plot_coverage(figure, read_table(sweep, "sweep", "rows"))
