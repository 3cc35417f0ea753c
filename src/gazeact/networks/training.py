"""Stochastic gradient descent that can resume, and whose result does not depend on threads."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from gazeact.config.networks import Precision, Training
from gazeact.errors import InputError
from gazeact.networks.hardware import pieces, prepare
from gazeact.networks.model import CuboidNet, Cuboids, History, load, save

log = logging.getLogger(__name__)


def train(
    net: CuboidNet,
    cuboids: Cuboids,
    labels: np.ndarray,
    training: Training,
    *,
    seed: int,
    device: str = "auto",
    precision: Precision = "auto",
    threads: int = 1,
    checkpoint: Path | None = None,
    key: str = "",
) -> History:
    """Train `net` in place on uint8 cuboids `(N, T, H, W, C)` and their class indices.

    Returns each epoch's number, mean loss and accuracy (a share), as met during the epoch.
    Cuboids are read a batch at a time. `checkpoint` is written after every epoch, and training
    resumes from it if it was written with the same `key`, seed, batch size and learning rate.
    """
    net.check(cuboids)
    labels = np.asarray(labels, np.int64)
    if not len(cuboids) == len(labels) > 0:
        raise ValueError(f"cannot train on {len(cuboids)} cuboids with {len(labels)} labels")
    place, dtype = prepare(net, device, precision)
    run = {"key": key, "seed": seed, **training.model_dump(exclude={"epochs"})}
    history = _resume(net, checkpoint, run, training.epochs) if checkpoint else []

    with _workers(threads) as workers:
        for epoch in range(len(history) + 1, training.epochs + 1):
            batches = _batches(len(labels), training.batch_size, seed, epoch)
            totals = np.zeros(2)
            for batch in tqdm(batches, f"epoch {epoch}", leave=False, disable=None, unit="batch"):
                pixels = torch.from_numpy(cuboids[batch]).to(place)
                truth = torch.from_numpy(labels[batch]).to(place)
                totals += _step(net, pixels, truth, training.learning_rate, dtype, workers)
            loss, accuracy = (totals / len(labels)).tolist()
            log.info(
                "epoch %d/%d: loss %.4f, accuracy %.3f", epoch, training.epochs, loss, accuracy
            )
            history.append({"epoch": epoch, "loss": loss, "accuracy": accuracy})
            if checkpoint:
                save(net, checkpoint, run, history)
    return history


def _batches(count: int, size: int, seed: int, epoch: int) -> list[np.ndarray]:
    """One epoch's batches, each sorted as HDF5 needs. They follow from the arguments alone."""
    order = np.random.default_rng([seed, epoch]).permutation(count)
    return [np.sort(order[start : start + size]) for start in range(0, count, size)]


def _step(
    net: CuboidNet,
    cuboids: Tensor,
    labels: Tensor,
    learning_rate: float,
    dtype: torch.dtype,
    workers: Executor,
) -> np.ndarray:
    """Descend on one batch. Returns its summed loss and its number of right answers."""
    parameters = list(net.parameters())

    def differentiate(piece: slice) -> tuple[tuple[Tensor, ...], tuple[float, float]]:
        logits = net(cuboids[piece], dtype)
        loss = functional.cross_entropy(logits, labels[piece], reduction="sum")
        right = (logits.argmax(-1) == labels[piece]).sum()
        return torch.autograd.grad(loss, parameters), (loss.item(), right.item())

    # Fixed pieces, applied in a fixed order, round the same way on any number of threads.
    gradients, scores = zip(
        *workers.map(differentiate, pieces(len(labels), labels.device)), strict=True
    )
    with torch.no_grad():
        for parameter, *parts in zip(parameters, *gradients, strict=True):
            for part in parts:
                parameter.sub_(part, alpha=learning_rate / len(labels))
    return np.sum(scores, axis=0)


@contextmanager
def _workers(threads: int) -> Iterator[Executor]:
    """A pool of threads, in each of which PyTorch runs serially."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            yield pool
    finally:
        torch.set_num_threads(before)


def _resume(net: CuboidNet, checkpoint: Path, run: dict[str, Any], epochs: int) -> History:
    """Take over the weights and history of a checkpoint of the same run, if there is one."""
    if not checkpoint.exists():
        return []
    try:
        saved = load(checkpoint)
    except InputError as error:
        log.warning("starting afresh: %s", error)
        return []
    found = saved.settings, saved.architecture, saved.channels, saved.classes
    if found != (run, net.architecture, net.channels, net.classes) or len(saved.history) > epochs:
        log.info("starting afresh: %s is from another run", checkpoint)
        return []
    log.info("resuming after epoch %d", len(saved.history))
    net.load_state_dict(saved.state_dict())
    return saved.history
