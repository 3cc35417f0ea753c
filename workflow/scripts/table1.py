"""Table 1: each mask's best point, chosen on the test clips as in the paper, and on folds."""

from pathlib import Path

import pandas as pd

from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.sweeps import best_points, paired_tests, shaped
from gazeact.tablestore import read_table


def main(sweep: Path, provenance: Provenance, outputs: list[Path]) -> None:
    table, *renderings, by_folds, tests = outputs
    rows = read_table(sweep, "sweep", "rows")
    best = [best_points(rows, on, provenance.replication) for on in ("test", "training_folds")]
    caption = (
        f"Best mAP (%, {rows['ap'][0]}) of each mask on {provenance.dataset}, with bootstrap "
        "intervals. Choosing the point on the test clips, as the paper does, flatters it."
    )
    write_csv(best[0], table)
    write_csv(best[1], by_folds)
    write_csv(paired_tests(rows), tests)
    both = pd.concat(best, ignore_index=True)
    write_renderings(shaped(both, ["chosen_on", "method"]), caption, renderings)
