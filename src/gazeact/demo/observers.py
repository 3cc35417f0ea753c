"""Simulated viewers, as an eye tracker would record them."""

from typing import NamedTuple

import numpy as np

from gazeact.demo.figure import Figure
from gazeact.demo.scene import Scene

RATE = 500  # samples a second
SACCADE, BLINK = 0.03, 0.12  # seconds
BLINK_CHANCE, DISTRACTION_CHANCE = 0.06, 0.08  # for each look
CENTRE_PULL = 0.06  # share of the way to the middle of the frame


class Recording(NamedTuple):
    """One viewing of one clip."""

    times: np.ndarray  # seconds
    points: np.ndarray  # (N, 2) in pixels of the clip
    events: np.ndarray  # F, S or B: fixation, saccade or blink


def watch(scene: Scene, fps: float, rng: np.random.Generator) -> Recording:
    """Start at the centre, then follow one body part after another, a little late."""
    times = np.arange(round(scene.length / fps * RATE)) / RATE
    centre = np.divide(scene.size, 2)
    points, events = np.tile(centre, (len(times), 1)), np.full(len(times), "F")
    seen = (times - rng.uniform(0.02, 0.08)) * fps - 0.5  # the frame that the eye is reacting to

    start = rng.uniform(0.08, 0.2)
    while start < times[-1]:
        distracted = rng.random() < DISTRACTION_CHANCE
        figure = (
            scene.distractors[rng.integers(len(scene.distractors))] if distracted else scene.actor
        )
        track = _body_part(figure, scene.times, rng) + rng.normal(0, 2, 2)
        track += CENTRE_PULL * (centre - track)
        after = times >= start
        for axis in range(2):
            points[after, axis] = np.interp(seen[after], np.arange(scene.length), track[:, axis])
        event, gap = ("B", BLINK) if rng.random() < BLINK_CHANCE else ("S", SACCADE)
        events[after & (times < start + gap)] = event
        start += gap + rng.uniform(0.2, 0.45)
    return Recording(times, points + rng.normal(0, 0.5, points.shape), events)


def _body_part(figure: Figure, times: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The track (T, 2) of a point between the trunk and one joint."""
    skeletons = np.array([figure.skeleton(time) for time in times])
    trunk, joint = skeletons[:, 0].mean(axis=1), skeletons[:, rng.integers(5), 1]
    return trunk + rng.uniform(0.2, 1) * (joint - trunk)
