"""Table 4: saliency prediction, on the test clips and on all."""

from pathlib import Path

import pandas as pd

from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator
from gazeact.tablestore import read_table


def main(
    labels: Path,
    scores: list[Path],
    provenance: Provenance,
    intervals: Intervals,
    seed: int,
    outputs: list[Path],
) -> None:
    every = {p.stem: read_table(p, "saliency scores", "scores").set_index("clip") for p in scores}
    is_test = Labels.load(labels).splits == "test"
    test = {method: table[is_test] for method, table in every.items()}
    source = Tabulator("table4", provenance, intervals, seed)
    rows = pd.concat([source.means(test, split="test"), source.means(every, split="all")])
    write_table(rows, source, outputs)
