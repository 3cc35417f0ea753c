"""Six actions, each a pose as a function of the phase of its cycle."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

Limb = tuple[float, float]  # the angle from hanging down, forwards positive; then the joint's bend


class Pose(NamedTuple):
    """Angles in radians, and lengths in body heights."""

    arms: tuple[Limb, Limb]
    legs: tuple[Limb, Limb]
    lean: float = 0  # of the trunk
    spin: float = 0  # of the whole body, about the hip
    hip: tuple[float, float] = (0, 0)  # forwards and down


class Action(NamedTuple):
    """A repeated movement."""

    pose: Callable[[float], Pose]
    period: float  # frames
    travel: tuple[float, float] = (0, 0)  # body heights a frame, forwards and down


def _dive(phase: float) -> Pose:
    arm, leg = (2.2, 0.4), (0.9 + 0.4 * sin(phase), -0.9)
    return Pose((arm, arm), (leg, leg), lean=0.4, spin=phase)


def _golf(phase: float) -> Pose:
    arm = (2.3 * sin(phase), 0.5 * sin(phase))
    return Pose((arm, arm), ((0.25, -0.1), (-0.25, 0.1)), lean=0.25 * sin(phase))


def _lift(phase: float) -> Pose:
    squat = (1 + cos(phase)) / 2
    arm, leg = (2.7 - 1.5 * squat, 0.3 + 1.5 * squat), (0.2 + 1.3 * squat, -2.3 * squat)
    return Pose((arm, (-arm[0], -arm[1])), (leg, (-leg[0], -leg[1])), hip=(0, 0.32 * squat - 0.1))


def _run(phase: float) -> Pose:
    stride, knee = 0.9 * sin(phase), 0.6 * cos(phase)
    legs = (stride + 0.2, -0.8 - knee), (0.2 - stride, knee - 0.8)
    return Pose(((-stride, 1.4), (stride, 1.4)), legs, lean=0.2, hip=(0, 0.03 * cos(2 * phase)))


def _skate(phase: float) -> Pose:
    sway = 0.1 * sin(phase)
    return Pose(((1 + sway, 0.3), (sway - 1, 0.3)), ((0.5, -0.5), (-0.2, -0.3)), lean=sway)


def _swing(phase: float) -> Pose:
    angle, reach = 0.9 * sin(phase), 0.6  # a pendulum that hangs from the hands
    arm, leg = (pi - 0.15, 0.0), (0.4 * sin(phase), 0.0)
    hip = reach * sin(angle), reach * (cos(angle) - 0.8)
    return Pose((arm, arm), (leg, leg), spin=-angle, hip=hip)


ACTIONS = {
    "dive": Action(_dive, period=13, travel=(0, 0.03)),
    "golf": Action(_golf, period=14),
    "lift": Action(_lift, period=10),
    "run": Action(_run, period=6, travel=(0.055, 0)),
    "skate": Action(_skate, period=20, travel=(0.03, 0)),
    "swing": Action(_swing, period=12),
}
