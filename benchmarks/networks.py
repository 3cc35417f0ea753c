"""Time training and dense maps against plain `Conv3d` layers, on the CPU. Prints Markdown."""

import argparse
import runpy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar

import numpy as np
import torch

from gazeact.config.networks import Architecture, Precision, Training
from gazeact.networks.dense import dense_maps
from gazeact.networks.hardware import choose_dtype
from gazeact.networks.model import CuboidNet, predict
from gazeact.networks.training import train

T = TypeVar("T")
reference = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[1] / "tests/networks/reference.py"))
)

PRECISIONS: list[Precision] = ["float32"]
if choose_dtype("auto", torch.device("cpu")) == torch.bfloat16:
    PRECISIONS.append("bfloat16")
NETWORKS = {  # architecture, channels, classes
    "actions": (Architecture(), 4, 10),  # four channels, as in the default view
    "saliency": (Architecture(filters=(25, 50)), 4, 2),
    "actions, grey": (Architecture(), 1, 10),
}


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest wall-clock time of `work`, and its last result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def compare_training(name: str, threads: int) -> None:
    """Train each implementation from the same weights, on the same batches."""
    architecture, channels, classes = NETWORKS[name]
    fresh = partial(CuboidNet, architecture, channels, [str(index) for index in range(classes)])
    cuboids, labels = reference.drifting_gratings(fresh(), 1000, seed=0)
    unseen, truth = reference.drifting_gratings(fresh(), 400, seed=1)
    training, warm_up = Training(epochs=3), Training(epochs=1)

    def report(method: str, seconds: float, loss: float, probabilities: np.ndarray) -> None:
        rate = training.epochs * len(labels) / seconds
        accuracy = np.mean(probabilities.argmax(1) == truth)
        speed_up = f"{baseline / seconds:.1f}×"
        print_row(name, method, f"{rate:,.0f}", speed_up, f"{loss:.4f}", f"{accuracy:.1%}")

    reference.PlainNet(fresh()).fit(cuboids[:200], labels[:200], warm_up, seed=0)
    plain = reference.PlainNet(fresh())
    baseline, losses = timed(partial(plain.fit, cuboids, labels, training, seed=0))
    report("plain Conv3d", baseline, losses[-1], plain.predict(unseen))
    for precision in PRECISIONS:
        fit = partial(train, seed=0, device="cpu", precision=precision, threads=threads)
        fit(fresh(), cuboids[:200], labels[:200], warm_up)
        net = fresh()
        seconds, history = timed(partial(fit, net, cuboids, labels, training))
        probabilities = predict(net, unseen, device="cpu", precision=precision)
        report(precision, seconds, history[-1]["loss"], probabilities)


def compare_maps(name: str, stride: int = 4) -> None:
    """Map a whole clip, and classify the cuboids of one of its frames, cut out beforehand."""
    net = reference.random_net(*NETWORKS[name])
    clip, frame = reference.noise(100, 120, 180, net.channels), 50
    grid = reference.cut_grid(clip, frame, stride, net.architecture)
    sample = np.s_[:400]
    cuboids = grid.reshape(-1, *grid.shape[2:])[sample]
    plain, expected = timed(partial(reference.PlainNet(net).predict, cuboids), repeats=2)

    def whole_clip(precision: Precision) -> np.ndarray:
        return np.stack(list(dense_maps(net, clip, stride, device="cpu", precision=precision)))

    for precision in PRECISIONS:
        own, _ = timed(partial(predict, net, cuboids, device="cpu", precision=precision), repeats=2)
        seconds, maps = timed(partial(whole_clip, precision), repeats=2)
        rate = maps[..., 0].size / seconds
        error = np.abs(maps[frame].reshape(-1, len(net.classes))[sample] - expected).max()
        speed_ups = (f"{rate * other / len(cuboids):.0f}×" for other in (plain, own))
        print_row(name, precision, f"{rate:,.0f}", *speed_ups, f"{error:.0e}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="for every implementation")
    threads = parser.parse_args().threads
    torch.set_num_threads(threads)

    print(f"Training on drifting gratings: 3 epochs of 1,000, batches of 200, threads: {threads}")
    print_header("Network", "Method", "Cuboids/s", "Speed-up", "Last loss", "Test accuracy")
    for name in NETWORKS:
        compare_training(name, threads)

    print(f"\nDense maps: 100 frames of 180×120, stride 4, threads: {threads}")
    print_header("Network", "Precision", "Points/s", "vs plain Conv3d", "vs predict", "Max error")
    for name in NETWORKS:
        compare_maps(name)


if __name__ == "__main__":
    main()
