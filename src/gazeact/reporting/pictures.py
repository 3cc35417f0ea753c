"""Frames beside their maps, and with boxes drawn on them."""

from collections.abc import Sequence
from itertools import zip_longest

import cv2
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle


def varied(kinds: Sequence[object], count: int) -> list[int]:
    """The indices of up to `count` items, taking one of each kind in turn."""
    groups = [[i for i, k in enumerate(kinds) if k == kind] for kind in dict.fromkeys(kinds)]
    return [i for turn in zip_longest(*groups) for i in turn if i is not None][:count]


def show(axes: Axes, image: np.ndarray, title: str = "", cmap: str = "gray") -> None:
    """A BGR frame, or a map in [0, 1]."""
    height, width = image.shape[:2]
    if image.ndim == 3:
        axes.imshow(image[..., ::-1], extent=(0, width, height, 0))
    else:
        axes.imshow(image, cmap, vmin=0, vmax=1, extent=(0, width, height, 0))
    axes.set_title(title, fontsize=8, loc="left")
    axes.set_axis_off()


def outline(axes: Axes, boxes: np.ndarray, colour: str) -> None:
    """Draw (n, 4) boxes of x, y, width and height."""
    for x, y, width, height in boxes:
        axes.add_patch(Rectangle((x, y), width, height, fill=False, color=colour, linewidth=1.5))


def lattice(basis: np.ndarray) -> np.ndarray:
    """A square mosaic of (units, side, side, channels) patterns in `views.show`'s channels."""
    count = round(len(basis) ** 0.5)
    scaled = 127 * basis / abs(basis).max(axis=(1, 2, 3), keepdims=True)
    if basis.shape[3] == 1:
        scaled = np.pad(scaled, [(0, 0)] * 3 + [(0, 2)])
    tiles = np.pad(scaled * (1, 0.5, 0.5) + 128, [(0, 0), (1, 1), (1, 1), (0, 0)])
    tiles[:, [0, -1]] = tiles[:, :, [0, -1]] = (255, 128, 128)
    rows = [np.hstack(list(row)) for row in np.split(tiles.astype(np.uint8), count)]
    return cv2.cvtColor(np.vstack(rows), cv2.COLOR_YCrCb2BGR)
