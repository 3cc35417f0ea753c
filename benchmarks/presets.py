"""Unpruned mAP of stored descriptors, over three seeds and both directions of the split.

Each folder is a copy of `results/<dataset>/descriptors/<kind>/`, such as one for each preset:

    python benchmarks/presets.py results/tv/labels.json exact/ fast/
"""

import argparse
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.pruning import Encoding
from gazeact.encoding import bags, vocabulary
from gazeact.encoding.kernel_svm import svm_scores
from gazeact.encoding.kmeans import learn_codebook
from gazeact.encoding.masks import UNPRUNED, survivors
from gazeact.labels import Labels
from gazeact.recognition.scores import mean_average_precision


def score(clips: dict, labels: Labels, train: np.ndarray, seed: int, starts: int) -> float:
    """The mAP on the clips outside `train`."""
    settings, rng = Encoding(), np.random.default_rng(seed)
    kept, teachers = survivors(UNPRUNED, [], clips), {n: clips[n] for n in labels.clips[train]}
    drawn = vocabulary.sample(teachers, kept, settings.samples, rng).channels
    books = {
        name: learn_codebook(rows, settings.words, starts, rng) for name, rows in drawn.items()
    }
    features = [
        bags.histograms(
            vocabulary.assign_clip(books, clip, kept[name]), bags.votes(clip), settings.words
        )
        for name, clip in clips.items()
    ]
    kernel = bags.kernel(bags.compare(features, "words"), train, "words")
    scores = svm_scores(kernel, train, labels.targets, settings.c)
    return mean_average_precision(scores, labels.targets[~train])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--starts", type=int, default=1, help="of k-means")
    options = parser.parse_args()
    labels = Labels.load(options.labels)
    for folder in options.folders:
        with open_clips(folder.glob("*.h5"), "descriptor batch") as clips:
            values = [
                score(clips, labels, labels.splits == split, seed, options.starts)
                for split in ("train", "test")
                for seed in range(3)
            ]
        print(folder, *(f"{value:.1f}" for value in values), f"mean {np.mean(values):.1f}")


if __name__ == "__main__":
    main()
