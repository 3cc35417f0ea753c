"""A clip as three vectors: its gist, and its appearance and its motion where the weights are."""

import weakref
from tempfile import TemporaryFile

import numpy as np

from gazeact.descriptors.record import Descriptors
from gazeact.encoding.vocabulary import Vocabulary
from gazeact.pretrained.imagenet import resize
from gazeact.recommended.keys import Key
from gazeact.saliency.centre import CentrePrior

CHANNELS = ("gist", "appearance", "motion")
LAYERS = 2  # the last of the stored ones


class Pool:
    """Takes one clip's key frames, and then its trajectories, for one of `config.WEIGHTINGS`."""

    def __init__(self, weighting: str, vocabulary: Vocabulary) -> None:
        self._weighting, self._vocabulary = weighting, vocabulary
        self._gist = self._appearance = np.zeros(1)
        self._statistics = {
            name: encoder.statistics(np.empty((0, len(encoder.centre))), np.empty(0))
            for name, encoder in vocabulary.items()
        }
        self.frames: list[int] = []
        self._track_weights = TemporaryFile()  # noqa: SIM115 (a map a key, which would fill memory)
        weakref.finalize(self, self._track_weights.close)

    def add_key(self, key: Key, density: np.ndarray) -> None:
        """`density` is the frame's predicted saliency."""
        if self._weighting == "learned":
            weights = density * density.size
            softer = np.sqrt(weights)  # people look at faces, but act with their limbs
        elif self._weighting == "central":
            weights = softer = next(CentrePrior().maps([density]))
        else:
            weights = softer = np.ones_like(density)
        weights = resize(weights, key.patches.shape[1::-1])
        patches = key.patches[..., -LAYERS * len(key.token) :].astype(np.float32)
        self._appearance = self._appearance + np.tensordot(weights / weights.sum(), patches, 2)
        self._gist = self._gist + key.token
        self.frames.append(key.frame)
        self._track_weights.write(softer.astype(np.float32).tobytes())
        self._shape = softer.shape

    def add_tracks(self, tracks: Descriptors) -> None:
        """Each is weighted by the key frame nearest to its middle."""
        nearest = np.searchsorted(np.add(self.frames[:-1], self.frames[1:]) / 2, tracks.info[:, 0])
        size = np.array(self._shape[::-1])
        x, y = (tracks.centres[:, :2] * size).astype(int).clip(0, size - 1).T
        weights = np.empty(len(tracks), np.float32)
        for key in np.unique(nearest):
            own = nearest == key
            self._track_weights.seek(4 * size.prod() * key)
            stored = np.frombuffer(self._track_weights.read(4 * size.prod()), np.float32)
            weights[own] = stored.reshape(self._shape)[y[own], x[own]]
        for name, encoder in self._vocabulary.items():
            self._statistics[name] += encoder.statistics(tracks.channels[name], weights)

    def vectors(self) -> dict[str, np.ndarray]:
        """One for each of `CHANNELS`."""
        fisher = [each.vector(self._statistics[name]) for name, each in self._vocabulary.items()]
        means = self._gist / len(self.frames), self._appearance / len(self.frames)
        parts = (*means, np.concatenate(fisher))
        return {name: part.astype(np.float32) for name, part in zip(CHANNELS, parts, strict=True)}
