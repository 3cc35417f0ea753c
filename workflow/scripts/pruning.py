"""Every point of the pruning sweep."""

from pathlib import Path

from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.sweeps import shaped, sweep_rows
from gazeact.tablestore import write_tables


def main(
    labels: Path,
    points: list[Path],
    provenance: Provenance,
    variant: str,
    intervals: Intervals,
    seed: int,
    settings: dict,
    outputs: list[Path],
) -> None:
    rows = sweep_rows(points, Labels.load(labels), provenance, variant, intervals, seed)
    caption = (
        f"mAP (%, {variant}) after pruning, on {provenance.dataset}, with bootstrap intervals."
    )
    write_csv(rows, outputs[0])
    write_renderings(shaped(rows, ["method", "coverage", "combination"]), caption, outputs[1:-1])
    write_tables(outputs[-1], "sweep", settings, rows=rows)
