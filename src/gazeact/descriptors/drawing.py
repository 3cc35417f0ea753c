"""Trajectories drawn on frames."""

from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

import cv2
import h5py
import numpy as np

from gazeact.descriptors.record import Descriptors
from gazeact.descriptors.store import read_rows
from gazeact.storage import atomic

PANELS, PANEL_WIDTH = 3, 480
TRAIL, HEAD = (80, 255, 80), (60, 60, 255)  # BGR


def paths(tracks: Descriptors) -> np.ndarray:
    """(n, points, 2): each trajectory's points in pixels, from its shape, length and mean."""
    shape = tracks.channels["shape"]
    steps = shape.reshape(len(shape), shape.shape[1] // 2, 2) * tracks.info[:, 5, None, None]
    points = np.pad(steps, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
    return points - points.mean(axis=1, keepdims=True) + tracks.info[:, None, 1:3]


def draw_trajectories(
    images: Iterable[np.ndarray], stored: h5py.Group, start: int = 0
) -> np.ndarray:
    """A few BGR frames side by side, each with the stored trajectories that end in it."""
    last, info = stored.attrs["frames"] - 1, stored["info"]
    first = min(stored["shape"].shape[1] // 2, last)
    shown, panels = np.linspace(first, last, PANELS + 1)[1:].astype(int).tolist(), []
    for frame, image in enumerate(images):
        if frame in shown:
            rows = (
                bisect_left(info, end, key=lambda row: row[0] - start) for end in (frame, frame + 1)
            )
            zoom = PANEL_WIDTH / image.shape[1]
            panel = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            lines = np.rint(paths(read_rows(stored, slice(*rows))) * zoom * 16).astype(np.int32)
            cv2.polylines(panel, list(lines), False, TRAIL, 1, cv2.LINE_AA, shift=4)
            for head in lines[:, -1].tolist():
                cv2.circle(panel, head, 20, HEAD, cv2.FILLED, cv2.LINE_AA, shift=4)
            panels += [panel] * shown.count(frame)
    return np.hstack(panels)


def save_picture(image: np.ndarray, path: Path) -> None:
    """As PNG."""
    with atomic(path) as scratch:
        scratch.write_bytes(cv2.imencode(".png", image)[1].tobytes())
