"""Learning and assigning visual words, against scikit-learn and faiss (if it is installed).

Uses the HOG descriptors of the videos, one thread and processor time. Distortion is that of the
samples, as a ratio to the peer's: below 1, gazeact fits better.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from gazeact.descriptors.describe import describe
from gazeact.encoding.kmeans import learn_codebook
from gazeact.encoding.words import Codebook

faiss = import_module("faiss") if find_spec("faiss") else None
Runs = dict[str, Callable[[], np.ndarray]]


def learners(samples: np.ndarray, size: int) -> Runs:
    runs: Runs = {
        "gazeact": lambda: learn_codebook(samples, size, 1, np.random.default_rng(0)).words,
        "scikit-learn": lambda: (
            KMeans(size, n_init=1, random_state=0).fit(samples).cluster_centers_
        ),
    }
    if faiss:
        model = faiss.Kmeans(
            samples.shape[1], size, min_points_per_centroid=1, max_points_per_centroid=len(samples)
        )

        def train() -> np.ndarray:
            model.train(samples)
            return model.centroids

        runs["faiss"] = train
    return runs


def assigners(samples: np.ndarray, words: np.ndarray) -> Runs:
    model = KMeans(len(words), init=words, n_init=1, max_iter=1).fit(words)
    model.cluster_centers_ = words
    runs: Runs = {
        "gazeact": partial(Codebook(words).assign, samples),
        "scikit-learn": partial(model.predict, samples),
    }
    if faiss:
        index = faiss.IndexFlatL2(words.shape[1])
        index.add(words)
        runs["faiss"] = lambda: index.search(samples, 1)[1][:, 0]
    return runs


def timed(run: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = run()
        seconds.append(time.process_time() - start)
    return min(seconds), result


def compare(task: str, runs: Runs, repeats: int, error: Callable[[Any], float]) -> np.ndarray:
    """Print a row for each peer, and return gazeact's result."""
    own_seconds, own = timed(runs.pop("gazeact"), repeats)
    for peer, run in runs.items():
        seconds, result = timed(run, repeats)
        print(
            f"| {task} | {peer} | {seconds:.3f} | {own_seconds:.3f} "
            f"| {seconds / own_seconds:.1f}× | {error(own) / error(result):.5f} |"
        )
    return own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+", metavar="VIDEO")
    parser.add_argument("--samples", type=int, default=100_000)
    parser.add_argument("--words", type=int, default=4000)
    options = parser.parse_args()
    rng = np.random.default_rng(0)
    hog = np.concatenate([describe(video).channels["hog"] for video in options.videos])
    samples = rng.permutation(hog)[: options.samples]
    if len(samples) < options.words:
        parser.error(f"{len(samples)} samples are too few for {options.words} words")

    def distortion(words: np.ndarray, labels: np.ndarray) -> float:
        return float(np.square(samples - words[labels]).sum(dtype=np.float64))

    def least_distortion(words: np.ndarray) -> float:
        labels = [block.argmin(axis=1) for block in Codebook(words).scores(samples)]
        return distortion(words, np.concatenate(labels))

    print(f"{len(samples):,} samples of {samples.shape[1]} values, {options.words:,} words\n")
    print("| Task | Peer | Peer (s) | gazeact (s) | Speed-up | Distortion ratio |")
    print("|---|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        learn_codebook(samples[:200], 10, 1, rng)  # compiles
        words = compare("Learn", learners(samples, options.words), 1, least_distortion)
        compare("Assign", assigners(samples, words), 3, partial(distortion, words))


if __name__ == "__main__":
    main()
