"""The labelled cuboids that the saliency and action networks are trained on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import h5py
import numpy as np

from gazeact.config.networks import Extent
from gazeact.config.thesis import View
from gazeact.cuboids import cut
from gazeact.errors import InputError
from gazeact.footage import Footage
from gazeact.gaze.negatives import non_fixations
from gazeact.gaze.points import make_points, positions
from gazeact.gaze.protocols import at_fixations, by_density
from gazeact.seeds import at_most, generator
from gazeact.views import channels, show

SALIENCY_CLASSES = ("non_fixation", "fixation")
BLOCK = 4000  # patches that are whitened at once

# The clip, points in it sorted by frame, and the class of each point.
Examples = tuple[Footage, np.ndarray, np.ndarray]


def parse_extent(name: str) -> Extent:
    """The cuboid that a name such as `21x21x10` stands for."""
    width, height, depth = map(int, name.split("x"))
    return width, height, depth


def saliency_examples(
    clip: Footage, points: np.ndarray, count: int, distance: float, rng: np.random.Generator
) -> Examples:
    """Up to `count` fixations, and a non-fixation in the same frame as each (§3.3)."""
    fixations = at_most(count, points, rng)
    others = non_fixations(points, fixations["frame"], clip.geometry.working, distance, rng)
    both = np.concatenate([others, fixations])
    order = np.argsort(both["frame"], kind="stable")
    return clip, both[order], np.repeat([0, 1], len(fixations))[order]


def image_examples(
    images: Mapping[str, Footage],
    gaze: Mapping[str, np.ndarray],
    protocol: str,
    sigma: float,
    margin: int,
    count: int,
    seed: int,
) -> list[Examples]:
    """Up to `count` fixated points of each image and as many others, by a protocol of §3.4."""
    examples = []
    shares = {name: positions(gaze[name], each.geometry.working) for name, each in images.items()}
    for name, image in images.items():
        size, rng = image.geometry.working, generator(seed, "patches", name)
        if protocol == "fixations":
            elsewhere = np.concatenate([v[: len(v) * (k != name)] for k, v in shares.items()])
            fixated, others = at_fixations(gaze[name], size, elsewhere, margin, count, rng)
        else:
            blur = sigma * image.geometry.scale[1]
            fixated, others = by_density(gaze[name], size, blur, protocol, margin, count, rng)
        examples.append((image, np.concatenate([others, fixated]), np.repeat([0, 1], len(others))))
    if not any(len(points) for _, points, _ in examples):
        raise InputError("config: no fixated patch fits inside an image; raise images.height")
    return examples


def random_patches(
    images: Mapping[str, Footage], view: View, side: int, total: int, seed: int
) -> Iterator[np.ndarray]:
    """Blocks of (n, side, side, channels) patches from anywhere inside the images."""
    count, waiting = -(-total // len(images)), list[np.ndarray]()
    for index, (name, image) in enumerate(images.items(), 1):
        room = np.subtract(image.geometry.working, side - 1).clip(min=1)
        corners = generator(seed, "random patches", name).integers(room, size=(count, 2))
        centres = np.minimum(corners + side // 2, np.subtract(image.geometry.working, 1))
        waiting += cut(show(image.frames, view), make_points(0, *centres.T), (side, side, 1))
        if len(waiting) * count >= BLOCK or index == len(images):
            yield np.concatenate(waiting)[:, 0]
            waiting = []


def action_examples(
    clip: Footage, points: np.ndarray, count: int, targets: np.ndarray, rng: np.random.Generator
) -> Examples:
    """Up to `count` fixations (§4.1.1). A clip with several labels shares them out."""
    fixations = at_most(count if targets.any() else 0, points, rng)
    return clip, fixations, np.resize(np.flatnonzero(targets), len(fixations))


def write_cuboids(
    file: h5py.File,
    examples: Sequence[Examples],
    classes: Sequence[str],
    cuboid: Extent,
    view: View,
    mirror: bool,
) -> None:
    """Stream the examples' cuboids into a file, with their mirror images if wanted."""
    width, height, depth = cuboid
    total = sum(len(points) for _, points, _ in examples) * (1 + mirror)
    cuboids = file.create_dataset("cuboids", (total, depth, height, width, channels(view)), "u1")
    labels = file.create_dataset("labels", (total,), "i8")
    file["classes"] = list(classes)
    done = 0
    for block, indices in _blocks(examples, cuboid, view):
        for version in (block, block[:, :, :, ::-1])[: 1 + mirror]:
            cuboids[done : done + len(block)] = np.ascontiguousarray(version)
            labels[done : done + len(block)] = indices
            done += len(block)


def _blocks(
    examples: Iterable[Examples], cuboid: Extent, view: View
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for clip, points, classes in examples:
        if len(points):
            yield np.concatenate(list(cut(show(clip.frames, view), points, cuboid))), classes
