"""Score every λ on the test clips, at the chosen C. Nothing is selected from this."""

import math
from dataclasses import replace
from pathlib import Path

import pandas as pd

from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.grids import read_grids
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.scores import METRICS
from gazeact.reporting.markup import write_csv
from gazeact.storage import read_hdf5


def main(
    labels: Path,
    actions: list[Path],
    saliency: list[Path],
    chosen: Path,
    svm: LatentSvm,
    seed: int,
    output: Path,
) -> None:
    table = Labels.load(labels)
    space = BoxSpace(*read_grids(actions, saliency, table.clips), svm)
    train, test = space[table.splits == "train"], space[table.splits == "test"]
    with read_hdf5(chosen, "svm") as file:
        c, best = file.attrs["c"], file.attrs["lambda"]

    def score(model: SaliencySvm) -> float:
        scores, _ = model.fit(train, table.train.targets).predict(test)
        return METRICS[table.metric](scores, table.test.targets)

    models = [SaliencySvm(c, lam, svm.iterations, svm.solver, seed) for lam in svm.lambdas]
    sweep = {
        "lambda": [model.lam for model in models],
        "chosen": [model.lam == best for model in models],
        "metric": table.metric,
        "optimised": [score(model) for model in models],
        "initial_weights": [score(replace(model, iterations=1)) for model in models],
        "initial_boxes": score(replace(models[0], lam=math.inf)),
    }
    write_csv(pd.DataFrame(sweep), output)
