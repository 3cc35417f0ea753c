"""A demo for pruning, written in the layout of Hollywood2 with `.coord` gaze."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from gazeact.datasets.hollywood2 import LISTS, SPLIT_SIZES, VIDEOS
from gazeact.demo.figure import Figure
from gazeact.demo.observers import Recording, watch
from gazeact.demo.scene import SIZES, Scene, random_figure
from gazeact.demo.write import write_avi

CLASSES = ("dive", "golf", "lift", "swing")
# What the actors do in each split's clips: one class, two, or an action that is not a class.
CASTS = [(c,) for c in CLASSES] * 6 + list(combinations(CLASSES, 2)) + [("run",), ("skate",)] * 3
SUBJECTS = ("AAA", "BBB", "CCC")
FPS = 25
ZOOM = 4  # gaze coordinates for each pixel of a clip


def write_films(root: Path, seed: int = 0) -> None:
    """Write `root/Hollywood2` and `root/gaze`. One seed always gives the same files."""
    rng = np.random.default_rng(seed)
    videos, lists, gaze = root / "Hollywood2" / VIDEOS, root / "Hollywood2" / LISTS, root / "gaze"
    for folder in (videos, lists, gaze):
        folder.mkdir(parents=True, exist_ok=True)
    for split in SPLIT_SIZES:
        order = rng.permutation(len(CASTS))
        casts = {f"actionclip{split}{n:05d}": CASTS[index] for n, index in enumerate(order, 1)}
        for action in CLASSES:
            lines = (f"{name}  {1 if action in cast else -1}\n" for name, cast in casts.items())
            (lists / f"{action.title()}_{split}.txt").write_text("".join(lines))
        for name, cast in casts.items():
            scene, actors = _stage(cast, rng)
            write_avi(videos / f"{name}.avi", scene, FPS)
            for turn, subject in enumerate(SUBJECTS):
                recording = watch(replace(scene, actor=actors[turn % len(actors)]), FPS, rng)
                (gaze / f"{subject}_{name}.coord").write_text(_coord(recording, scene.size))


def _stage(cast: tuple[str, ...], rng: np.random.Generator) -> tuple[Scene, list[Figure]]:
    """A scene and its actors, who stand between two figures that perform other classes."""
    size = SIZES[rng.integers(len(SIZES))]
    if len(cast) == 1:
        places = rng.uniform(0.36, 0.64, 1)
    else:
        places = rng.permutation([0.38, 0.62]) + rng.uniform(-0.03, 0.03)
    actors = [random_figure(a, size, x, 0.52, 1, rng) for a, x in zip(cast, places, strict=True)]
    decoys = rng.choice([action for action in CLASSES if action not in cast], 2)
    extras = [
        random_figure(decoy, size, x + rng.uniform(-0.03, 0.03), 0.48, rng.uniform(0.7, 1), rng)
        for decoy, x in zip(decoys, (0.12, 0.88), strict=True)
    ]
    length, seed = int(rng.integers(24, 31)), int(rng.integers(2**32))
    return Scene(size, length, actors[0], extras + actors[1:], seed), actors


def _coord(recording: Recording, size: tuple[int, int]) -> str:
    tracked = recording.events != "B"
    points = recording.points * ZOOM * tracked[:, None]
    rows = zip(recording.times.tolist(), points.tolist(), tracked.tolist(), strict=True)
    header = (
        f"gaze {size[0] * ZOOM} {size[1] * ZOOM}\ngeometry distance 0.45 width 0.4 height 0.25\n"
    )
    return header + "".join(f"{t * 1e6:.0f} {x:.1f} {y:.1f} {ok:d}\n" for t, (x, y), ok in rows)
