"""The recommended recogniser, applied to a video in two passes that hold none of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from gazeact.config.networks import Precision
from gazeact.config.recommended import GRID
from gazeact.config.thesis import LatentSvm
from gazeact.descriptors.store import as_stored
from gazeact.encoding.fisher import FisherEncoder
from gazeact.encoding.vocabulary import Vocabulary
from gazeact.parallel import Workers
from gazeact.recognition.localisation import to_pixels
from gazeact.recognition.tracks import salient_track
from gazeact.recommended.actors import Actors
from gazeact.recommended.files import ACTION_MODEL, read_model
from gazeact.recommended.fusion import FusedClassifier
from gazeact.recommended.pooling import Pool
from gazeact.recommended.readout import Readout
from gazeact.recommended.saliency import SaliencyModel, encoder_of
from gazeact.recommended.tracks import EXTRACTOR, Tracks
from gazeact.video import read_frames


@dataclass(frozen=True)
class Prediction:
    """What was recognised in one video."""

    labels: list[str]  # the best class; for a multi-label model, each that scores above 0
    scores: dict[str, float]
    boxes: pd.DataFrame  # `frame`, `x`, `y`, `w`, `h` of the actor in each key frame, in pixels


@dataclass(frozen=True)
class ActionModel:
    """`about` holds the file's metadata, such as `classes` and `trained_on`."""

    saliency: SaliencyModel
    actors: Actors
    vocabulary: Vocabulary
    classifier: FusedClassifier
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
        with read_model(Path(path), ACTION_MODEL) as (about, parts):
            encoder = encoder_of(about, backbone, device, precision)
            return cls(
                SaliencyModel(encoder, Readout.of(parts["readout"]), about),
                Actors(**parts["actors"]),
                {name: FisherEncoder(**parts[name]) for name in EXTRACTOR.channels},
                FusedClassifier(parts["classifier"]),
                about,
            )

    def predict(self, video: Path, workers: Workers, fps: float | None = None) -> Prediction:
        """`fps` is the rate of a folder of frames."""
        pool, svm = Pool("learned", self.vocabulary), LatentSvm(**self.about["boxes"])

        def actor_maps() -> Iterator[np.ndarray]:
            for key in self.saliency.encoder.keys(read_frames(video, fps), workers):
                density = self.saliency.readout.density(key)
                pool.add_key(key, density)
                yield self.actors.map(key, density)

        cells = salient_track(actor_maps(), *svm.sizes, svm.smoothness)
        for tracks in Tracks(read_frames(video, fps)).stream(workers):
            pool.add_tracks(as_stored(tracks, EXTRACTOR))

        (scores,) = self.classifier.scores({k: v[None] for k, v in pool.vectors().items()})
        classes = np.array(self.about["classes"])
        chosen = scores > 0 if self.about["multi_label"] else [scores.argmax()]
        size = next(read_frames(video)).image.shape[1::-1]
        return Prediction(
            classes[chosen].tolist(),
            dict(zip(classes.tolist(), scores.tolist(), strict=True)),
            to_pixels(cells, np.array(pool.frames), size, GRID),
        )
