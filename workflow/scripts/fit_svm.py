"""Choose λ and C on the training clips, fit one row of table 8, and apply it to the test clips."""

from dataclasses import replace
from pathlib import Path

from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.grids import read_grids
from gazeact.recognition.selection import box_space, select
from gazeact.recognition.svm_files import write_svm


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

    def space(own: Labels) -> BoxSpace:
        return box_space(method, *read_grids(actions, saliency, own.clips), svm)

    model, trials = select(method, space(table.train), table.train, svm, seed)
    write_svm(model, trials, space(table.test), table, settings, outputs)
