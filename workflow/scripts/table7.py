"""Table 7: voting with each action network."""

from pathlib import Path

from gazeact.config.networks import Architecture
from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator


def main(
    labels: Path,
    predictions: list[Path],
    networks: dict[str, Architecture],
    provenance: Provenance,
    intervals: Intervals,
    seed: int,
    outputs: list[Path],
) -> None:
    test, source = Labels.load(labels).test, Tabulator("table7", provenance, intervals, seed)
    methods = {path.stem: path for path in predictions}
    details = {
        name: {
            "First kernel": "×".join(map(str, network.kernels[0])),
            "Filters": ", ".join(map(str, network.filters)),
            "Hidden units": str(network.hidden),
        }
        for name, network in networks.items()
    }
    metric = "map" if test.metric == "map" else "accuracy"
    write_table(source.recognition(methods, test, metric), source, outputs, details)
