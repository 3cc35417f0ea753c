"""Classify by one point of the sweep, in each combination, and cross-validate it."""

from pathlib import Path

from gazeact.encoding.combinations import classify, validate
from gazeact.labels import Labels
from gazeact.recognition.predictions import write_predictions
from gazeact.seeds import generator
from gazeact.storage import read_hdf5


def main(
    labels: Path,
    own: Path,
    unpruned: Path,
    encoder: str,
    c: float,
    folds: int,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    table = Labels.load(labels)
    with read_hdf5(own, "comparisons") as file, read_hdf5(unpruned, "comparisons") as base:
        pair = file["comparisons"][:], None if own == unpruned else base["comparisons"][:]
        kept = file["kept"][:]
    scores = classify(*pair, table.splits == "train", table.targets, encoder, c)
    checks = validate(*pair, table, folds, encoder, c, generator(seed, "folds"))
    scores |= {f"{name}_validation": values for name, values in checks.items()}
    write_predictions(output, settings, table.test, kept=kept, **scores)
