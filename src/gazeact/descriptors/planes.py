"""The memory layout of image pyramids, and resampling within it.

A pyramid is one flat array. Each level is (height, channels, pitch), with pixel x in column
`MARGIN + x`. The margins give filters and whole vectors room; what lies in them is undefined
until `fill_margins` sets it.
"""

import numpy as np

from gazeact.jit import kernel, leaf
from gazeact.lanes import LANES, load, splat, store

MARGIN = LANES
STEP = 2**0.5  # between the sizes of neighbouring levels


def plan_levels(width: int, height: int, least: int, most: int) -> np.ndarray:
    """Width, height, pitch and offset of up to `most` levels, each of `least` pixels or more."""
    rows, offset = [], 0
    for index in range(most):
        if min(width, height) / STEP**index < least - 1e-6:
            break
        across, down = round(width / 2 ** (index / 2)), round(height / 2 ** (index / 2))
        pitch = -(-across // LANES) * LANES + 2 * MARGIN
        rows.append((across, down, pitch, offset))
        offset += down * pitch
    return np.array(rows, np.int64).reshape(-1, 4)


@kernel()
def area(levels: np.ndarray) -> int:
    """The values in one channel of a pyramid."""
    _, height, pitch, offset = levels[-1]
    return offset + height * pitch


@kernel()
def floats(count: int) -> np.ndarray:
    """An unset float32 array that starts on a cache line."""
    memory = np.empty(count + LANES, np.float32)
    start = -(np.int64(memory.ctypes.data) // 4) % LANES
    return memory[start : start + count]


@kernel()
def planes(height: int, channels: int, pitch: int) -> np.ndarray:
    """One unset level."""
    return floats(height * channels * pitch).reshape(height, channels, pitch)


@kernel()
def level(pyramid: np.ndarray, levels: np.ndarray, index: int) -> np.ndarray:
    """A view of one level."""
    _, height, pitch, offset = levels[index]
    channels = len(pyramid) // area(levels)
    values = pyramid[offset * channels : (offset + height * pitch) * channels]
    return values.reshape(height, channels, pitch)


@leaf
def clamp(index: int, size: int) -> int:
    """The nearest index inside."""
    return min(max(index, 0), size - 1)


@leaf
def mirror(index: int, size: int) -> int:
    """The index reflected about the first or last one."""
    return clamp(size - 1 - abs(size - 1 - abs(index)), size)


@leaf
def fill_margins(image: np.ndarray, row: int, width: int, reach: int, mirrored: bool) -> None:
    """Extend one row of every channel by `reach` pixels, by reflection or else by repetition."""
    for channel in range(image.shape[1]):
        for step in range(1, reach + 1):
            inward = mirror(step, width) if mirrored else 0
            image[row, channel, MARGIN - step] = image[row, channel, MARGIN + inward]
            last = MARGIN + width - 1
            image[row, channel, last + step] = image[row, channel, last - inward]


@kernel()
def resample(
    source: np.ndarray, width: int, taps: np.ndarray, gain: float, out: np.ndarray, out_width: int
) -> None:
    """Blur with `taps` in both directions, scale by `gain`, and resize bilinearly into `out`."""
    height, channels, pitch = source.shape
    radius = len(taps) // 2
    rows, row_shares = _neighbours(height, len(out))
    columns, shares = _neighbours(width, out_width)
    line, blurred = np.zeros(pitch + 2 * radius, np.float32), np.zeros(pitch, np.float32)
    weights, sources = np.empty(len(taps) + 1, np.float32), np.empty(len(taps) + 1, np.int64)
    for y in range(len(out)):
        for tap in range(len(weights)):
            own, before = taps[tap] if tap < len(taps) else 0, taps[tap - 1] if tap else 0
            weights[tap] = gain * (own + row_shares[y] * (before - own))
            sources[tap] = mirror(rows[y] + tap - radius, height)
        for channel in range(channels):
            for x in range(0, width, LANES):
                value = splat(0)
                for tap in range(len(weights)):
                    value += weights[tap] * load(source, (sources[tap], channel, MARGIN + x))
                store(line, radius + x, value)
            for step in range(1, radius + 1):
                line[radius - step] = line[radius + mirror(-step, width)]
                line[radius + width - 1 + step] = line[radius + mirror(width - 1 + step, width)]
            for x in range(0, width, LANES):
                value = splat(0)
                for tap in range(len(taps)):
                    value += taps[tap] * load(line, x + tap)
                if out_width == width:
                    store(out, (y, channel, MARGIN + x), value)
                store(blurred, x, value)
            target = out[y, channel, MARGIN:]
            for x in range(out_width if out_width != width else 0):
                left, right = blurred[np.uint32(columns[x])], blurred[np.uint32(columns[x] + 1)]
                target[x] = left + shares[x] * (right - left)


@kernel()
def _neighbours(size: int, out_size: int) -> tuple[np.ndarray, np.ndarray]:
    """For each output pixel, the input pixel before its centre and the share of the next."""
    before, shares = np.empty(out_size, np.int32), np.empty(out_size, np.float32)
    for index in range(out_size):
        centre = min(max((index + 0.5) * size / out_size - 0.5, 0), size - 1)
        before[index], shares[index] = int(centre), centre - int(centre)
    return before, shares
