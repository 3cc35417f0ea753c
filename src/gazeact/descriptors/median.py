"""The 5×5 median filter, by sorting networks."""

from typing import Any

import numpy as np

from gazeact.descriptors.planes import MARGIN, clamp, fill_margins, planes
from gazeact.jit import kernel, leaf
from gazeact.lanes import LANES, higher, load, lower, store


@kernel()
def median_filter(image: np.ndarray, width: int, out: np.ndarray) -> None:
    """Edges repeat. `out` gets mirrored margins of one pixel.

    With its columns and then its rows sorted, a 5×5 window's median is that of three values: the
    median of the anti-diagonal, the highest just before it and the lowest just after.
    """
    height, channels, pitch = image.shape
    ranks = planes(1, 5, pitch)
    for y in range(height):
        for channel in range(channels):
            for x in range(MARGIN, MARGIN + width, LANES):
                column = _sorted(
                    load(image, (clamp(y - 2, height), channel, x)),
                    load(image, (clamp(y - 1, height), channel, x)),
                    load(image, (y, channel, x)),
                    load(image, (clamp(y + 1, height), channel, x)),
                    load(image, (clamp(y + 2, height), channel, x)),
                )
                for rank in range(5):
                    store(ranks, (0, rank, x), column[rank])
            fill_margins(ranks, 0, width, 2, False)
            for x in range(MARGIN, MARGIN + width, LANES):
                a, b, c = _row(ranks, 0, x), _row(ranks, 1, x), _row(ranks, 2, x)
                d, e = _row(ranks, 3, x), _row(ranks, 4, x)
                before = higher(higher(a[3], b[2]), higher(c[1], d[0]))
                after = lower(lower(b[4], c[3]), lower(d[2], e[1]))
                middle = _sorted(a[4], b[3], c[2], d[1], e[0])[2]
                low, high = _ordered(before, after)
                store(out, (y, channel, x), higher(low, lower(high, middle)))
        fill_margins(out, y, width, 1, True)


@leaf
def _row(ranks: np.ndarray, rank: int, x: int) -> Any:
    return _sorted(
        load(ranks, (0, rank, x - 2)),
        load(ranks, (0, rank, x - 1)),
        load(ranks, (0, rank, x)),
        load(ranks, (0, rank, x + 1)),
        load(ranks, (0, rank, x + 2)),
    )


@leaf
def _sorted(a: Any, b: Any, c: Any, d: Any, e: Any) -> Any:
    (a, b), (d, e) = _ordered(a, b), _ordered(d, e)
    c, e = _ordered(c, e)
    (c, d), (b, e) = _ordered(c, d), _ordered(b, e)
    a, d = _ordered(a, d)
    (a, c), (b, d) = _ordered(a, c), _ordered(b, d)
    b, c = _ordered(b, c)
    return a, b, c, d, e


@leaf
def _ordered(a: Any, b: Any) -> Any:
    return lower(a, b), higher(a, b)
