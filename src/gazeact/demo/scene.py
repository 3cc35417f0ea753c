"""An actor among distractors and drifting clutter. Only the actor's motion tells the class."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from gazeact.demo.actions import ACTIONS
from gazeact.demo.figure import Figure

SIZES = [(200, 120), (192, 128), (208, 116), (176, 128)]
DISTRACTORS, BLOBS = 2, 10
# All clips share these BGR colours, or a network would learn to tell clips apart by them.
GROUND, SUIT = np.array([130, 150, 135]), np.array([70, 30, 10])


@dataclass(frozen=True)
class Scene:
    """Everything in one clip."""

    size: tuple[int, int]  # width, height
    length: int  # frames
    actor: Figure
    distractors: list[Figure]
    seed: int  # of the background

    @property
    def times(self) -> np.ndarray:
        """Each frame's time on the figures' clock."""
        return np.arange(self.length) - (self.length - 1) / 2

    def frames(self) -> Iterator[np.ndarray]:
        """The pictures, as uint8 BGR."""
        backgrounds = _backgrounds(self.size, np.random.default_rng(self.seed))
        for time, image in zip(self.times, backgrounds, strict=False):
            for figure in (*self.distractors, self.actor):
                image = figure.draw(image, time)
            yield image

    def boxes(self) -> np.ndarray:
        """The actor's x, y, w, h in each frame."""
        corners = np.rint([self.actor.box(time) for time in self.times]).clip(0, self.size)
        return np.hstack([corners[:, 0], corners[:, 1] - corners[:, 0]]).astype(int)


def random_scene(action: str, length: int, rng: np.random.Generator) -> Scene:
    """The actor, and to the side fainter, smaller figures that share one other action."""
    size = SIZES[rng.integers(len(SIZES))]
    x = rng.uniform(0.22, 0.78)
    decoy = rng.choice([name for name in ACTIONS if name != action])
    places = (x + np.arange(1, DISTRACTORS + 1) / (DISTRACTORS + 1)) % 1
    distractors = [
        random_figure(decoy, size, place, 0.42, rng.uniform(0.3, 0.5), rng) for place in places
    ]
    actor = random_figure(action, size, x, 0.6, 1, rng)
    return Scene(size, length, actor, distractors, int(rng.integers(2**32)))


def random_figure(
    name: str,
    size: tuple[int, int],
    x: float,
    height: float,
    opacity: float,
    rng: np.random.Generator,
) -> Figure:
    """A performer of the named action. `x` and `height` are shares of the frame."""
    return Figure(
        ACTIONS[name],
        place=np.multiply(size, (x, rng.uniform(0.42, 0.58))),
        height=size[1] * height * rng.uniform(0.88, 1.12),
        facing=int(rng.choice([-1, 1])),
        phase=rng.uniform(0, 2 * np.pi),
        speed=rng.uniform(0.85, 1.15),
        colour=SUIT,
        opacity=opacity,
    )


def _backgrounds(size: tuple[int, int], rng: np.random.Generator) -> Iterator[np.ndarray]:
    """A texture under a slowly panning camera, with blobs that drift across it."""
    texture = GROUND + sum(
        cv2.resize(rng.normal(0, contrast, (cells, cells)), size, interpolation=cv2.INTER_CUBIC)[
            ..., None
        ]
        for cells, contrast in ((5, 14), (30, 9))
    )
    texture = texture.clip(0, 255).astype(np.uint8)
    offset, pan = np.zeros(2), rng.normal(0, 0.3, 2)
    centres, drifts = rng.uniform(0, size, (BLOBS, 2)), rng.normal(0, 1.2, (BLOBS, 2))
    blobs = [
        (
            rng.integers(3, 10, 2).tolist(),
            rng.uniform(0, 180),
            0,
            360,
            (GROUND + rng.uniform(-50, 50)).tolist(),
        )
        for _ in range(BLOBS)
    ]
    while True:
        shift = np.column_stack([np.eye(2), offset])
        image = cv2.warpAffine(texture, shift, size, borderMode=cv2.BORDER_REFLECT)
        for centre, blob in zip(centres.astype(int).tolist(), blobs, strict=True):
            cv2.ellipse(image, centre, *blob, cv2.FILLED, cv2.LINE_AA)
        yield image
        offset, centres = offset + pan, centres + drifts
