"""A jointed figure that performs an action."""

from dataclasses import dataclass

import cv2
import numpy as np

from gazeact.demo.actions import Action, Limb

TRUNK, NECK, HEAD, ARM, LEG, GIRTH = 0.3, 0.12, 0.08, 0.19, 0.25, 0.08  # in body heights
SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Figure:
    """One performer. Points are (x, y) in pixels, and time counts frames from the clip's middle."""

    action: Action
    place: np.ndarray  # of the hip
    height: float
    facing: int  # 1 for right, -1 for left
    phase: float
    speed: float
    colour: np.ndarray  # BGR
    opacity: float

    def skeleton(self, time: float) -> np.ndarray:
        """Chains of three joints (5, 3, 2): hip to head, both arms, both legs."""
        time *= self.speed
        pose = self.action.pose(self.phase + 2 * np.pi * time / self.action.period)
        hip = np.zeros(2)
        up = _direction(np.pi - pose.lean - pose.spin)
        chains = [
            np.outer([0, TRUNK, TRUNK + NECK], up),
            *(_limb(TRUNK * up, arm, ARM, pose.spin) for arm in pose.arms),
            *(_limb(hip, leg, LEG, pose.spin) for leg in pose.legs),
        ]
        body = np.array(chains) + pose.hip + np.multiply(self.action.travel, time)
        return self.place + body * self.height * (self.facing, 1)

    def box(self, time: float) -> np.ndarray:
        """The top left and bottom right corners (2, 2)."""
        joints, margin = self.skeleton(time).reshape(-1, 2), HEAD * self.height
        return np.array([joints.min(axis=0) - margin, joints.max(axis=0) + margin])

    def draw(self, image: np.ndarray, time: float) -> np.ndarray:
        """The image with the figure on top."""
        layer, scale = image.copy(), 2**SUBPIXEL_BITS
        chains = np.rint(self.skeleton(time) * scale).astype(np.int32)
        head, radius = chains[0, -1].tolist(), round(HEAD * self.height * scale)
        width = round(GIRTH * self.height)
        # An outline in the opposite shade keeps the figure visible on any ground.
        for colour, rim in (((255 - self.colour).tolist(), 1), (self.colour.tolist(), 0)):
            cv2.polylines(
                layer, list(chains), False, colour, width + 2 * rim, cv2.LINE_AA, SUBPIXEL_BITS
            )
            cv2.circle(layer, head, radius + rim * scale, colour, -1, cv2.LINE_AA, SUBPIXEL_BITS)
        return cv2.addWeighted(layer, self.opacity, image, 1 - self.opacity, 0)


def _direction(angle: float) -> np.ndarray:
    return np.array([np.sin(angle), np.cos(angle)])


def _limb(root: np.ndarray, limb: Limb, length: float, spin: float) -> np.ndarray:
    angle, bend = limb
    joint = root + length * _direction(angle - spin)
    return np.array([root, joint, joint + length * _direction(angle + bend - spin)])
