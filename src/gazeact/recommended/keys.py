"""Key frames: the few frames of a clip that go through the backbone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import h5py
import numpy as np

from gazeact.config.recommended import Backbone
from gazeact.parallel import Workers
from gazeact.pretrained.vit import VisionTransformer
from gazeact.recommended.shots import Moment, moments, motion
from gazeact.video import Frame

UPSCALE = 2  # cells of a saliency map along the side of a patch


class Key(NamedTuple):
    """What the backbone and the motion say of one frame, in float16."""

    frame: int
    patches: np.ndarray  # (rows, columns, depths × width), the last layer last
    token: np.ndarray  # (width,): the gist of the whole frame
    motion: np.ndarray  # (UPSCALE × rows, UPSCALE × columns, 3)


@dataclass(frozen=True)
class Encoder:
    """A backbone, and how frames are shown to it."""

    network: VisionTransformer
    settings: Backbone
    still: bool = False  # images are shown larger than video

    def key(self, moment: Moment) -> Key:
        """Encode one frame."""
        image, aspect = moment.frame.image, moment.frame.pixel_aspect
        if aspect != 1:
            image = cv2.resize(image, (max(round(image.shape[1] * aspect), 1), len(image)))
        count = self.settings.image_patches if self.still else self.settings.patches
        patches, token = self.network.features(image, count, (*self.settings.depths, 1))
        size = UPSCALE * patches.shape[1], UPSCALE * patches.shape[0]
        return Key(moment.index, patches, token, motion(moment, size))

    def keys(self, frames: Iterable[Frame], workers: Workers) -> Iterator[Key]:
        """Encode the first frame of each shot, and then one every `settings.seconds`."""
        return workers.map(self.key, _spaced(moments(frames), self.settings.seconds))


def write_keys(group: h5py.Group, keys: Iterable[Key]) -> None:
    """Stream one clip's key frames into a group, a data set for each field."""
    for row, key in enumerate(keys):
        for name, value in zip(Key._fields, map(np.asarray, key), strict=True):
            if not row:
                layout = {"maxshape": (None, *value.shape), "chunks": (1, *value.shape)}
                group.create_dataset(name, (0, *value.shape), value.dtype, **layout)
            group[name].resize(row + 1, axis=0)
            group[name][row] = value


def read_key(group: h5py.Group, row: int) -> Key:
    """One of the stored key frames."""
    return Key(*(group[name][row] for name in Key._fields))


def read_keys(group: h5py.Group) -> Iterator[Key]:
    """What `write_keys` wrote."""
    return (read_key(group, row) for row in range(len(group["frame"])))


def _spaced(stream: Iterable[Moment], seconds: float) -> Iterator[Moment]:
    due = 0.0
    for moment in stream:
        if moment.starts_shot or moment.frame.time >= due:
            due = moment.frame.time + seconds - 1e-6
            yield moment
