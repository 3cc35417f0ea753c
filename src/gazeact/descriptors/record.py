"""The one descriptor record: positions plus named channels."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

import numpy as np

from gazeact.parallel import Workers

# The last columns of every `info`: the descriptor's centre as shares of the clip's width, height
# and length. A stream cannot know the length, so an extractor gives `t` as a frame index.
CENTRE = ("x_share", "y_share", "t_share")
LAST_SHARE = 0.999

# Given (n, 3) centres as an extractor gives them, says which descriptors are wanted.
Keep = Callable[[np.ndarray], np.ndarray]


class Channel(NamedTuple):
    """`size` values from 0 to `limit`, or from −`limit` if `signed`."""

    size: int
    limit: float = 1
    signed: bool = False


@dataclass(frozen=True)
class Descriptors:
    """Some descriptors, one a row."""

    info: np.ndarray  # (n, columns) float32
    channels: dict[str, np.ndarray]  # (n, size) float32

    def __len__(self) -> int:
        return len(self.info)

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        return type(self)(self.info[rows], {k: v[rows] for k, v in self.channels.items()})

    @property
    def centres(self) -> np.ndarray:
        """(n, 3): the `CENTRE` columns."""
        return self.info[:, -3:]


class Extractor(Protocol):
    """One kind of descriptor, with its settings."""

    @property
    def columns(self) -> Sequence[str]:
        """The names of the columns of `info`."""

    @property
    def channels(self) -> Mapping[str, Channel]:
        """The channels, in order."""

    def extract(
        self, frames: Iterable[np.ndarray], keep: Keep, workers: Workers
    ) -> Iterator[Descriptors]:
        """Stream the wanted descriptors of (height, width) uint8 frames, in order of last frame."""


def keep_all(centres: np.ndarray) -> np.ndarray:
    """The `Keep` of no mask."""
    return np.ones(len(centres), bool)


def finish_centres(info: np.ndarray, length: int) -> None:
    """Turn an extractor's frame index into a share of the clip's `length` frames, in place."""
    info[:, -1] /= length
    info[:, -3:] = info[:, -3:].clip(0, LAST_SHARE)


def join(parts: Sequence[Descriptors]) -> Descriptors:
    """The rows of one or more records."""
    channels = {k: np.concatenate([part.channels[k] for part in parts]) for k in parts[0].channels}
    return Descriptors(np.concatenate([part.info for part in parts]), channels)


def empty(extractor: Extractor) -> Descriptors:
    """A record of no rows."""
    channels = {k: np.empty((0, each.size), np.float32) for k, each in extractor.channels.items()}
    return Descriptors(np.empty((0, len(extractor.columns)), np.float32), channels)
