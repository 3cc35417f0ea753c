"""Class probabilities on a grid over every frame, without cutting out cuboids.

Overlapping cuboids share their convolutions, so each layer runs once over whole frames. Pooling
by p only serves the cuboids that start on a multiple of p. The others need it shifted, so the
pass branches at each pooling, once for each shift that the grid needs.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

import numpy as np
import torch
from torch import Tensor

from gazeact.config.networks import Precision
from gazeact.networks.hardware import prepare
from gazeact.networks.layers import convolve, max_pool
from gazeact.networks.model import CuboidNet, scale

_CHUNK_PIXELS = 100_000  # small frames go through the network several at a time


@torch.no_grad()
def dense_maps(
    net: CuboidNet,
    frames: Iterable[np.ndarray],
    stride: int,
    *,
    device: str = "auto",
    precision: Precision = "auto",
) -> Iterator[np.ndarray]:
    """Yield probabilities `(ceil(H / stride), ceil(W / stride), K)` for each uint8 `(H, W, C)`.

    Cell (i, j) is the cuboid centred on row `stride // 2 + i * stride`, and likewise the column.
    A cuboid of size n starts n // 2 before its centre on each axis, and the clip's edges repeat.
    Memory does not grow with the length of the clip.
    """
    if stride < 1:
        raise ValueError(f"the stride must be at least 1, got {stride}")
    place, dtype = prepare(net, device, precision)
    width, height, depth = net.architecture.cuboid

    stream = _repeat_ends(frames, depth // 2, (depth - 1) // 2)
    first = next(stream, None)
    if first is None:
        return
    if first.shape[2:] != (net.channels,) or first.dtype != np.uint8:
        raise ValueError(
            f"expected uint8 frames (H, W, {net.channels}), got {first.dtype} {first.shape}"
        )
    rows, row_starts = _cover(first.shape[0], height, stride)
    columns, column_starts = _cover(first.shape[1], width, stride)
    weights = [layer.weight.to(dtype) for layer in (*net.blocks, net.hidden)]
    root = _Pass(net, weights, 0, row_starts, column_starts)

    stream = chain([first], stream)
    chunk_frames = math.ceil(_CHUNK_PIXELS / (len(rows) * len(columns)))
    while chunk := list(islice(stream, chunk_frames)):
        padded = np.stack(chunk).take(rows, axis=1).take(columns, axis=2)
        responses = root.push(scale(torch.from_numpy(padded).to(place)))
        if responses is not None:
            yield from net.logits(responses).softmax(-1).cpu().numpy()


class _Pass:
    """The network from layer `level` on, for cuboids that start at `rows` × `columns` of its input.

    It keeps the last few frames of that input, for the kernels that reach into the next chunk.
    """

    def __init__(
        self, net: CuboidNet, weights: list[Tensor], level: int, rows: range, columns: range
    ) -> None:
        self.net, self.level, self.rows, self.columns = net, level, rows, columns
        self.weight = weights[level]
        self.recent: Tensor | None = None
        self.branches = []
        if level < len(net.blocks):
            self.pool = net.architecture.pools[level]
            self.branches = [
                (down, across, top, left, _Pass(net, weights, level + 1, tops, lefts))
                for down, top, tops in _shifts(rows, self.pool)
                for across, left, lefts in _shifts(columns, self.pool)
            ]

    def push(self, frames: Tensor) -> Tensor | None:
        """Take frames `(T, H, W, C)`; return the hidden layer's responses that they complete."""
        frames = frames.to(self.weight.dtype)
        if self.recent is not None:
            frames = torch.cat([self.recent, frames])
        ready = len(frames) - self.weight.shape[1] + 1
        self.recent = frames[max(ready, 0) :]
        if ready < 1:
            return None
        rows, columns = self.rows, self.columns
        if not self.branches:
            frames = frames[None, :, rows.start :, columns.start :]
            responses = convolve(frames, self.weight, frames.dtype, rows.step)
            return responses[0, :, : len(rows), : len(columns)]

        responses = convolve(frames[None], self.weight, frames.dtype)
        merged = None
        for down, across, top, left, branch in self.branches:
            pooled = max_pool(responses[:, :, top:, left:], self.pool)[0]
            part = branch.push(self.net.blocks[self.level].activate(pooled))
            if part is not None:
                if merged is None:
                    merged = part.new_empty(len(part), len(rows), len(columns), part.shape[-1])
                merged[:, down, across] = part
        return merged


def _shifts(starts: range, pool: int) -> Iterator[tuple[slice, int, range]]:
    """Group starts by the shift of their pooling: which they are, the shift, the pooled starts."""
    period = pool // math.gcd(starts.step, pool)
    for index, start in enumerate(starts[:period]):
        group = starts[index::period]
        pooled = range(start // pool, group[-1] // pool + 1, group.step // pool)
        yield slice(index, None, period), start % pool, pooled


def _cover(length: int, size: int, stride: int) -> tuple[np.ndarray, range]:
    """Along one axis: the clamped pixels that the cuboids span, and where in those each starts."""
    starts = range(0, length, stride)
    pixels = np.arange(starts[-1] + size) + stride // 2 - size // 2
    return pixels.clip(0, length - 1), starts


def _repeat_ends(frames: Iterable[np.ndarray], before: int, after: int) -> Iterator[np.ndarray]:
    """The frames, with `before` more of the first and `after` more of the last."""
    frame = None
    for index, frame in enumerate(frames):
        yield from repeat(frame, 1 if index else 1 + before)
    if frame is not None:
        yield from repeat(frame, after)
