"""Table 9: the confusion matrix of `lambda_cv`."""

from pathlib import Path

import pandas as pd

from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions
from gazeact.recognition.scores import confusion
from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import supervised_by


def main(labels: Path, predictions: Path, provenance: Provenance, outputs: list[Path]) -> None:
    test = Labels.load(labels).test
    matrix = pd.DataFrame(
        confusion(read_predictions(predictions)["scores"], test.targets), test.classes, test.classes
    )
    cells = matrix.map("{:.1f}".format, na_action="ignore").fillna("")
    caption = f"Confusion (% of each true class, by row) {supervised_by(provenance)}."
    write_csv(matrix.reset_index(names="true class"), outputs[0])
    write_renderings(cells.reset_index(names="True class"), caption, outputs[1:])
