"""Classify by the HOG, HOF and MBH words of trajectories: whole clips, or two halves of them."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.encoding.bags import compare, histograms, kernel, votes
from gazeact.encoding.kernel_svm import svm_scores
from gazeact.labels import Labels
from gazeact.recognition.predictions import write_predictions

SPLIT_COLUMN = {"bow_spatial": -2, "bow_temporal": -1}  # of `info`: the share of height, of length


def main(
    method: str,
    labels: Path,
    descriptors: list[Path],
    words: list[Path],
    c: float,
    settings: dict,
    output: Path,
) -> None:
    table, features = Labels.load(labels), []
    with open_clips(descriptors, "descriptor batch") as clips, open_clips(words, "words") as stored:
        for name in table.clips:
            own, size = stored[name][:, 1:].astype(int), stored[name].attrs["size"]  # less `shape`
            if method in SPLIT_COLUMN:
                own += size * (clips[name]["info"][:, SPLIT_COLUMN[method]] >= 0.5)[:, None]
            features.append(histograms(own, votes(clips[name]), 2 * size))
    train = table.splits == "train"
    scores = svm_scores(kernel(compare(features, "words"), train, "words"), train, table.targets, c)
    write_predictions(output, settings, table.test, scores=scores)
