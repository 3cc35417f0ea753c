"""Table 8: the latent SVM and its special cases."""

from itertools import groupby
from pathlib import Path

from gazeact.config.thesis import Intervals
from gazeact.labels import Labels
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_sections
from gazeact.reporting.tables import Tabulator


def main(
    labels: list[Path],
    predictions: list[Path],
    provenances: list[Provenance],
    features: list[str],
    metrics: list[str | None],
    intervals: Intervals,
    seed: int,
    outputs: list[Path],
) -> None:
    sections, folders = [], groupby(predictions, lambda path: path.parent)
    for index, (_, paths) in enumerate(folders):
        test = Labels.load(labels[index]).test
        source = Tabulator("table8", provenances[index], intervals, seed)
        rows = source.recognition({p.stem: p for p in paths}, test, metrics[index] or test.metric)
        sections.append((rows.assign(features=features[index]), source))
    write_sections(sections, outputs)
