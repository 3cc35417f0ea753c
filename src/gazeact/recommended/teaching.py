"""A readout learns from gaze on stored key frames."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import h5py
import numpy as np
import torch
from torch import Tensor

from gazeact.config.recommended import ReadoutTraining
from gazeact.errors import InputError
from gazeact.footage import Footage
from gazeact.gaze.points import positions
from gazeact.progress import progress
from gazeact.recommended.keys import Key, read_key
from gazeact.recommended.readout import Readout

BATCH = 8
REACH = 0.1  # seconds around a key frame whose gaze counts for it
SPREAD = 0.5  # σ of a fixation, in cells
WEIGHT_DECAY = 0.05
NSS_WEIGHT = 0.2


class Lesson(NamedTuple):
    """A stored key frame, and the (n, 2) `positions` of the gaze on it."""

    clip: h5py.Group
    row: int
    gaze: np.ndarray


def lessons(
    keys: Mapping[str, h5py.Group], footage: Mapping[str, Footage], points: Mapping[str, np.ndarray]
) -> list[Lesson]:
    """The key frames that have gaze."""
    found = []
    for name, clip in keys.items():
        geometry, own = footage[name].geometry, points[name][:]
        times = geometry.edges[own["frame"]]
        for row, time in enumerate(geometry.edges[clip["frame"][:]]):
            near = own[slice(*np.searchsorted(times, [time - REACH, time + REACH]))]
            found += [Lesson(clip, row, positions(near, geometry.working))] if len(near) else []
    if not found:
        raise InputError("no key frame has gaze: lower recommended.backbone.seconds")
    return found


def teach(
    readout: Readout, taught: Sequence[Lesson], training: ReadoutTraining, rng: np.random.Generator
) -> None:
    """AdamW in one cycle, on the fixations' log likelihood and their NSS."""
    count = -(-len(taught) // BATCH)
    optimiser = torch.optim.AdamW(readout.parameters(), weight_decay=WEIGHT_DECAY)
    steps = max(count * training.epochs, 20)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, training.learning_rate, steps, pct_start=0.15
    )
    readout.train()
    for epoch in range(1, training.epochs + 1):
        total = 0.0
        batches = np.array_split(rng.permutation(len(taught)), count)
        for batch in progress(batches, f"epoch {epoch}", "batch"):
            for clip, row, gaze in (taught[index] for index in batch):
                loss = _loss(readout, read_key(clip, row), gaze, mirror=rng.random() < 0.5)
                (loss / len(batch)).backward()
                total += loss.item()
            optimiser.step()
            optimiser.zero_grad()
            rates.step()
        logging.getLogger(__name__).info("epoch %d: loss %.4f", epoch, total / len(taught))
    readout.eval()


def _loss(readout: Readout, key: Key, gaze: np.ndarray, mirror: bool) -> Tensor:
    logs = readout(key, mirror)
    down, across = (
        ((torch.arange(cells)[:, None] + 0.5 - cells * shares) ** 2 / -(2 * SPREAD**2)).softmax(0)
        for cells, shares in zip(logs.shape, torch.from_numpy(gaze).float().T.flip(0), strict=True)
    )
    fixated, density = down @ across.T / len(gaze), logs.exp()
    nss = ((fixated * density).sum() - density.mean()) / density.std()
    return -(fixated * logs).sum() - NSS_WEIGHT * nss
