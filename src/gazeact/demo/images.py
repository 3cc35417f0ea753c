"""Generated stills with simulated fixations, written in the `table` layout."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from gazeact.datasets.table import CLIPS, FIXATIONS
from gazeact.demo.leaves import moving_leaves
from gazeact.demo.observers import SACCADE

IMAGES, TRAINING_IMAGES = 60, 45
WIDTH, HEIGHT = 160, 120
CONTRAST = 11  # the background's standard deviation, in grey levels
MARGIN = 16  # pixels between an object's centre and the picture's edge, at least
OBSERVERS, LOOKS = 8, 6
CENTRE_CHANCE, STRAY_CHANCE = 0.15, 0.1  # for each look; the others go to an object


def write_images(folder: Path) -> None:
    """Write the data set `folder/images`. The files are the same every time."""
    rng = np.random.default_rng(0)
    root = folder / "images"
    (root / "pictures").mkdir(parents=True, exist_ok=True)
    clips, fixations = [], []
    for number in range(IMAGES):
        name = f"image_{number:02d}"
        path = f"pictures/{name}.png"
        objects = rng.uniform(MARGIN, (WIDTH - MARGIN, HEIGHT - MARGIN), (rng.integers(2, 4), 2))
        cv2.imencode(".png", _picture(objects, rng))[1].tofile(root / path)
        clips.append((name, path, "train" if number < TRAINING_IMAGES else "test"))
        for subject in range(1, OBSERVERS + 1):
            fixations += [(name, subject, *look) for look in _looks(objects, rng)]
    pd.DataFrame(clips, columns=["clip", "path", "split"]).to_csv(root / CLIPS, index=False)
    gaze = pd.DataFrame(fixations, columns=["clip", "subject", "start", "end", "x", "y"])
    gaze.round(3).to_csv(root / FIXATIONS, index=False)


def _picture(objects: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Faint dead leaves, and a small wheel of light and dark sectors at each of (n, 2) places."""
    leaves = next(moving_leaves(rng, length=1, side=WIDTH, leaves=400))[:HEIGHT]
    grey = (leaves - leaves.mean()) / leaves.std() * CONTRAST
    picture = (grey[..., None] + rng.uniform(112, 144, 3)).clip(0, 255).astype(np.uint8)
    for x, y in objects.round().astype(int).tolist():
        axes, turn = rng.integers(6, 11, 2).tolist(), rng.uniform(0, 360)
        colours = rng.uniform(170, 255, 3).tolist(), rng.uniform(0, 70, 3).tolist()
        edges = np.linspace(0, 360, 2 * rng.integers(2, 4) + 1)
        for sector, start in enumerate(edges[:-1]):
            end, colour = edges[sector + 1], colours[sector % 2]
            cv2.ellipse(picture, (x, y), axes, turn, start, end, colour, cv2.FILLED, cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (0, 0), 0.6)


def _looks(objects: np.ndarray, rng: np.random.Generator) -> Iterator[tuple[float, ...]]:
    """One observer's fixations, as start, end, x and y."""
    size, start = np.array([WIDTH, HEIGHT]), 0.2
    for chance in rng.random(LOOKS):
        if chance < STRAY_CHANCE:
            point = rng.uniform(0, size)
        elif chance < STRAY_CHANCE + CENTRE_CHANCE:
            point = rng.normal(size / 2, size / 8)
        else:
            point = rng.normal(rng.choice(objects), 3)
        end = start + rng.uniform(0.2, 0.45)
        yield start, end, *point.clip(0, size - 1)
        start = end + SACCADE
