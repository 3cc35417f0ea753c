"""Max pooling that notes its winners, and the gradients of the convolution before it.

Only the winner of each pooled square has a gradient, so with 2×2 pooling three quarters of a
dense backward pass multiply by zero. These loops visit the winners alone, one frame at a time.
A patch is the part of the input that a kernel covers, flattened as the kernel is.
"""

import numpy as np

from gazeact.jit import kernel
from gazeact.networks import sparse


@kernel()
def max_pool(bits: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The float32 maxima of responses `(N, T, H, W, filters)`, and their winners.

    NumPy has no bfloat16, so responses come as integers: the leading 16 or 32 bits of a float32.
    Winners are `(frames, squares, filters)`: places in a frame, counted along its rows.
    """
    count, depth, height, width, filters = bits.shape
    frames = bits.reshape(count * depth, height * width, filters)
    corners = _grid(height // size, size * width, width // size, size)
    window = _grid(size, width, size, 1)
    missing_bits = 32 - 8 * bits.itemsize
    maxima = np.empty((len(frames), len(corners), filters), np.float32)
    winners = np.empty(maxima.shape, np.int32)
    for frame in range(len(frames)):
        for square in range(len(corners)):
            best, winner = maxima[frame, square], winners[frame, square]
            for offset in window:
                place = np.int32(corners[square] + offset)
                responses = frames[frame, place]
                for unit in range(filters):
                    value = np.int32(responses[unit] << missing_bits).view(np.float32)
                    wins = (offset == 0) | (value > best[unit])
                    best[unit] = value if wins else best[unit]
                    winner[unit] = place if wins else winner[unit]
    return maxima.reshape(count, depth, height // size, width // size, filters), winners


@kernel()
def weight_gradient(
    volumes: np.ndarray, weight: np.ndarray, upstream: np.ndarray, winners: np.ndarray
) -> np.ndarray:
    """For each filter, the sum of its winning patches, each scaled by its gradient.

    `volumes` is `(N, T, H, W, C)` and `weight` `(filters, T, H, W, C)`. `upstream`, the gradient
    of the maxima, has the shape of `winners`.
    """
    frames, places, runs, length = _layout(volumes, weight)
    filters, size = len(weight), len(runs) * length
    pixels = np.concatenate((volumes.reshape(-1), np.zeros(sparse.LINE, np.float32)))
    patches, total = sparse.zeros(len(places), size), sparse.zeros(filters, size)
    # Runs are copied in whole lines. The next run overwrites the excess, or the padding takes it.
    lines = np.arange(0, length, sparse.LINE)
    sources = (runs[:, None] + lines).ravel()
    targets = (np.arange(0, size, length)[:, None] + lines).ravel()
    counts = np.full(filters, upstream.shape[1])
    for frame, origin in enumerate(frames):
        for place in range(len(places)):
            to, start = place * patches.shape[1], origin + places[place]
            for line in range(len(sources)):
                sparse.copy_line(patches, to + targets[line], pixels, start + sources[line])
        sparse.add_product(total, upstream[frame].T, winners[frame].T, counts, patches)
    return total[:, :size].copy().reshape(weight.shape)


@kernel()
def input_gradient(
    volumes: np.ndarray, weight: np.ndarray, upstream: np.ndarray, winners: np.ndarray
) -> np.ndarray:
    """For each patch, the sum of the kernels that won there, each scaled by its gradient."""
    frames, places, runs, length = _layout(volumes, weight)
    filters, size = len(weight), len(runs) * length
    pixels = np.zeros(volumes.size, np.float32)
    patches, kernels = sparse.zeros(len(places), size), sparse.zeros(filters, size)
    kernels[:, :size] = weight.reshape(filters, size)
    values = np.empty((len(places), filters), np.float32)
    picks = np.empty((len(places), filters), np.int32)
    for frame, origin in enumerate(frames):
        counts = np.zeros(len(places), np.int64)
        for square in range(winners.shape[1]):
            for unit in range(filters):
                place = winners[frame, square, unit]
                entry = counts[place]
                values[place, entry] = upstream[frame, square, unit]
                picks[place, entry] = unit
                counts[place] += 1
        patches[:] = 0
        sparse.add_product(patches, values, picks, counts, kernels)
        for place in range(len(places)):
            for run in range(len(runs)):
                target = pixels[origin + places[place] + runs[run] :]
                source = patches[place, run * length :]
                for index in range(length):
                    target[index] += source[index]
    return pixels.reshape(volumes.shape)


@kernel()
def _layout(
    volumes: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """Where patches lie in the flat input, as offsets that add up.

    Returns those of each output frame, of each place in a frame, and of each contiguous run in a
    patch; then the length of a run.
    """
    count, depth, height, width, channels = volumes.shape
    _, deep, down, across, _ = weight.shape
    row, frame = width * channels, height * width * channels
    return (
        _grid(count, depth * frame, depth - deep + 1, frame),
        _grid(height - down + 1, row, width - across + 1, channels),
        _grid(deep, frame, down, row),
        across * channels,
    )


@kernel()
def _grid(rows: int, row_step: int, columns: int, column_step: int) -> np.ndarray:
    return (np.arange(rows)[:, None] * row_step + np.arange(columns) * column_step).ravel()
