"""Table 9 as a picture."""

from pathlib import Path

from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions
from gazeact.recognition.scores import confusion
from gazeact.reporting.plots import drawing, plot_confusion


def main(dataset: str, labels: Path, predictions: Path, output: Path) -> None:
    test = Labels.load(labels).test
    with drawing(output, f"Confusion (%) on {dataset}", (5.5, 5.5)) as figure:
        plot_confusion(
            figure, confusion(read_predictions(predictions)["scores"], test.targets), test.classes
        )
