"""Fuse one weighting's channels on the training clips, and apply them to the test clips."""

from pathlib import Path

from gazeact.config.recommended import WEIGHTINGS, Fusion
from gazeact.labels import Labels
from gazeact.recognition.predictions import write_predictions
from gazeact.recommended.fusion import FusedClassifier
from gazeact.recommended.pooling import CHANNELS
from gazeact.recommended.summaries import read_summaries
from gazeact.seeds import generator
from gazeact.storage import write_hdf5


def main(
    method: str,
    labels: Path,
    summaries: list[Path],
    fusion: Fusion,
    seed: int,
    settings: dict,
    outputs: list[Path],
) -> None:
    table = Labels.load(labels)
    train, test = (
        {c: read_summaries(summaries, own.clips, f"{WEIGHTINGS[method]}/{c}") for c in CHANNELS}
        for own in (table.train, table.test)
    )
    classifier, trials = FusedClassifier.fit(train, table.train, fusion, generator(seed, "folds"))
    with write_hdf5(outputs[1], "fused classifier", settings) as file:
        file.create_group("arrays").update(classifier.arrays)
        file["trials"] = trials.to_records(False)
    write_predictions(outputs[0], settings, table.test, scores=classifier.scores(test))
