"""Saliency maps from a bank of filters, their pooling and an SVM."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from scipy import sparse

from gazeact.config.thesis import View
from gazeact.jit import kernel
from gazeact.storage import read_hdf5, write_hdf5
from gazeact.subspaces import EPSILON
from gazeact.views import show

TILE = 144  # side of the squares that are convolved by FFT
RUN = 256  # pixels whose energies stay in the cache while they are pooled


@dataclass(frozen=True)
class TicaSaliency:
    """wᵀx + b at every pixel, where x are the tICA features of the patch around it (§3.4.1)."""

    filters: np.ndarray  # (filters, side, side, channels), each summing to 0
    pooling: np.ndarray  # (units, filters)
    weights: np.ndarray
    bias: float

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """The scores, stretched from 0 to 1."""
        view = View(colour=self.filters.shape[3] == 3, normalisation="none", motion=False)
        for scores in map(self.scores, show(frames, view)):
            yield (scores - scores.min()) / (np.ptp(scores) or 1)

    def scores(self, image: np.ndarray) -> np.ndarray:
        """(height, width), for an image from `views.show`. Its edges repeat."""
        side, (height, width) = self.filters.shape[1], image.shape[:2]
        padded = np.pad(image, [[side // 2] * 2] * 2 + [[0, 0]], "edge").astype(np.float32) - 128
        scores, step = np.empty((height, width), np.float32), TILE - side + 1
        for top in range(0, height, step):
            for left in range(0, width, step):
                tile = padded[top : top + TILE, left : left + TILE]
                scores[top : top + step, left : left + step] = self._tile_scores(tile)
        return scores

    def _tile_scores(self, tile: np.ndarray) -> np.ndarray:
        rows, columns = np.subtract(tile.shape[:2], self.filters.shape[1] - 1)
        spectrum = torch.fft.rfft2(torch.from_numpy(tile).permute(2, 0, 1), (TILE, TILE))
        responses = np.empty((len(self.filters), rows, columns), np.float32)
        for first in range(0, len(responses), 4):
            product = _multiply(self._spectra[first : first + 4], spectrum.contiguous().numpy())
            convolved = torch.fft.irfft2(torch.from_numpy(product), (TILE, TILE))
            responses[first : first + 4] = convolved[:, :rows, :columns]
        pooling = sparse.csr_array(self.pooling)
        flat = responses.reshape(len(responses), -1)
        scores = _pool(flat, pooling.indptr, pooling.indices, pooling.data, self.weights)
        return scores.reshape(rows, columns) + self.bias

    @cached_property
    def _spectra(self) -> np.ndarray:
        planes = torch.from_numpy(self.filters).permute(0, 3, 1, 2)
        return torch.fft.rfft2(planes, (TILE, TILE)).conj_physical().contiguous().numpy()

    def save(self, path: Path, settings: Mapping[str, Any], **records: Any) -> None:
        """Write the model, with any records of its training."""
        with write_hdf5(path, "tica saliency", settings) as file:
            file.update(records, filters=self.filters, pooling=self.pooling)
            file.update(weights=self.weights, bias=self.bias)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with read_hdf5(path, "tica saliency") as file:
            return cls(file["filters"][:], file["pooling"][:], file["weights"][:], file["bias"][()])


@kernel(fastmath=True)
def _multiply(filters: np.ndarray, image: np.ndarray) -> np.ndarray:
    """Products of spectra, summed over channels."""
    out = np.zeros((len(filters), *image.shape[1:]), np.complex64)
    for unit, channel in np.ndindex(filters.shape[:2]):
        into, a, b = out[unit].ravel(), filters[unit, channel].ravel(), image[channel].ravel()
        for i in range(len(into)):
            into[i] += a[i] * b[i]
    return out


@kernel(fastmath=True)
def _pool(
    responses: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    shares: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """wᵀ√(π r²) for each column of responses, with π as compressed sparse rows."""
    scores = np.zeros(responses.shape[1], np.float32)
    energies, pooled = np.zeros((len(responses), RUN), np.float32), np.empty(RUN, np.float32)
    for first in range(0, len(scores), RUN):
        into = scores[first : first + RUN]
        for row in range(len(responses)):
            line, energy = responses[row, first:], energies[row]
            for i in range(len(into)):
                energy[i] = line[i] * line[i]
        for unit, weight in enumerate(weights):
            pooled[:] = EPSILON
            for entry in range(starts[unit], starts[unit + 1]):
                share, energy = shares[entry], energies[members[entry]]
                for i in range(RUN):
                    pooled[i] += share * energy[i]
            for i in range(len(into)):
                into[i] += weight * np.sqrt(pooled[i])
    return scores
