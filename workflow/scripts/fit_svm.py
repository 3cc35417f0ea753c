"""Choose λ and C on the training clips, fit one row of table 8, and apply it to the test clips."""

import logging
from dataclasses import replace
from pathlib import Path

from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.grids import read_grids
from gazeact.recognition.predictions import write_predictions
from gazeact.recognition.selection import box_space, select
from gazeact.storage import write_hdf5


def main(
    method: str,
    labels: Path,
    actions: list[Path],
    saliency: list[Path],
    svm: LatentSvm,
    seed: int,
    settings: dict,
    outputs: list[Path],
    metric: str | None = None,
) -> None:
    table = Labels.load(labels)
    table = replace(table, metric=metric or table.metric)
    space = box_space(method, *read_grids(actions, saliency, table.clips), svm)
    model, trials = select(method, space[table.splits == "train"], table.train, svm, seed)
    logging.getLogger("gazeact").info("%s: λ = %g, C = %g", method, model.lam, model.c)
    with write_hdf5(outputs[1], "svm", settings) as file:
        file.update(weights=model.weights, classes=table.classes, trials=trials.to_records(False))
        file.attrs.update({"lambda": model.lam, "c": model.c, "box": space.settings.largest})
    scores, boxes = model.predict(space[table.splits == "test"])
    write_predictions(outputs[0], settings, table.test, scores=scores, boxes=space.sides(boxes))
