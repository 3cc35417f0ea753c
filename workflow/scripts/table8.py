"""Table 8: the latent SVM and its special cases."""

from pathlib import Path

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
    test, source = Labels.load(labels).test, Tabulator("table8", provenance, intervals, seed)
    methods = {path.stem: path for path in predictions}
    write_table(source.recognition(methods, test, test.metric), source, outputs)
