"""Figures 26 and 27: frames beside their saliency and voting maps, for right and wrong clips."""

from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.footage import open_footage
from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions
from gazeact.reporting.pictures import show, varied
from gazeact.reporting.plots import drawing


def main(
    dataset: str,
    labels: Path,
    frames: list[Path],
    actions: list[Path],
    saliency: list[Path],
    predictions: Path,
    count: int,
    output: Path,
) -> None:
    test, winners = Labels.load(labels).test, read_predictions(predictions)["scores"].argmax(axis=1)
    right = test.targets[np.arange(len(winners)), winners]
    by_class = np.array(varied(test.targets.argmax(axis=1).tolist(), len(right)))
    shown = sorted(by_class[varied(right[by_class].tolist(), count)], key=lambda i: not right[i])
    with (
        open_footage(frames) as footage,
        open_clips(actions, "maps") as classes,
        open_clips(saliency, "maps") as salient,
        drawing(output, f"Test clips of {dataset}", (8, 0.3 + 1.8 * len(shown))) as figure,
    ):
        for index, row in zip(shown, figure.subplots(len(shown), 3, squeeze=False), strict=True):
            name = test.clips[index]
            middle = footage[name].geometry.length // 2
            votes = test.targets[index][classes[name][middle].argmax(axis=-1)]
            verdict = "right" if right[index] else f"taken for {test.classes[winners[index]]}"
            show(row[0], footage[name].frames[middle], f"{name}: {verdict}")
            show(row[1], salient[name][middle], "predicted saliency", "inferno")
            show(row[2], votes, "votes for the true class (white)")
