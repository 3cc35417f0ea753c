"""Table 6: majority voting."""

from pathlib import Path

from gazeact.config.study import BOW_METHODS, VOTING_METHODS
from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator


def main(
    labels: Path,
    predictions: list[Path],
    provenance: Provenance,
    intervals: Intervals,
    seed: int,
    outputs: list[Path],
) -> None:
    test, source = Labels.load(labels).test, Tabulator("table6", provenance, intervals, seed)
    methods = dict(zip((*VOTING_METHODS, *BOW_METHODS), predictions, strict=True))
    write_table(source.recognition(methods, test, test.metric), source, outputs)
