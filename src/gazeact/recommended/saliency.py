"""The recommended saliency model: a readout over a frozen backbone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np

from gazeact.config.networks import Precision
from gazeact.config.recommended import EVERY, Backbone
from gazeact.errors import InputError
from gazeact.fingerprints import of_content
from gazeact.parallel import Workers
from gazeact.pretrained.vit import VisionTransformer
from gazeact.recommended.carry import carried
from gazeact.recommended.files import SALIENCY_MODEL, read_model
from gazeact.recommended.keys import Encoder
from gazeact.recommended.readout import Readout
from gazeact.recommended.shots import moments
from gazeact.video import DEFAULT_FPS, Frame


@dataclass(frozen=True)
class SaliencyModel:
    """`about` holds the file's metadata, such as `trained_on`."""

    encoder: Encoder
    readout: Readout
    about: Mapping[str, Any]

    @classmethod
    def load(
        cls,
        path: Path | str,
        backbone: Path | str | None = None,
        device: str = "auto",
        precision: Precision | None = None,
    ) -> Self:
        """`backbone` is a folder with a copy of the network that the file names.

        The precision is by default that of training.
        """
        with read_model(Path(path), SALIENCY_MODEL) as (about, parts):
            encoder = encoder_of(about, backbone, device, precision)
            return cls(encoder, Readout.of(parts["readout"]), about)

    def stream(self, frames: Iterable[Frame], every: int, workers: Workers) -> Iterator[np.ndarray]:
        """A small map that covers each frame. The backbone sees one frame in `every`."""
        return carried(
            moments(frames), lambda now: self.readout.density(self.encoder.key(now)), every, workers
        )

    def maps(
        self, frames: Iterable[np.ndarray], fps: float = DEFAULT_FPS, every: int = EVERY
    ) -> Iterator[np.ndarray]:
        """For each BGR frame, a map of its size with a maximum of about 1."""
        sizes: list[tuple[int, ...]] = []

        def timed() -> Iterator[Frame]:
            for index, image in enumerate(frames):
                sizes[:] = [image.shape[1::-1]]
                yield Frame(image.copy(), index / fps, 1 / fps, 1)

        return (cv2.resize(each, sizes[0]) for each in self.stream(timed(), every, Workers()))


def encoder_of(
    about: Mapping[str, Any], backbone: Path | str | None, device: str, precision: Precision | None
) -> Encoder:
    """The backbone that a model was trained on. Other weights would give nonsense."""
    settings = Backbone(**about["backbone"])
    network = VisionTransformer(backbone or settings.name, device, precision or about["precision"])
    if of_content(network.files[1]) != about["backbone_sha256"]:
        raise InputError(f"{network.files[1]}: not the weights that this model was trained on")
    return Encoder(network, settings, about["still"])
