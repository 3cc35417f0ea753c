"""Descriptors in HDF5: `info` as floats, and each channel as bytes with a `scale`."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryFile

import h5py
import numpy as np

from gazeact.chunks import deflate
from gazeact.descriptors.record import Channel, Descriptors, Extractor, finish_centres, join
from gazeact.jit import kernel
from gazeact.parallel import Workers
from gazeact.storage import read_hdf5

CHUNK = 1024  # rows


class Writer:
    """Streams one clip's descriptors into a group."""

    def __init__(self, group: h5py.Group, extractor: Extractor, workers: Workers) -> None:
        self._group, self._extractor, self._workers = group, extractor, workers
        self._info = TemporaryFile(dir=Path(group.file.filename).parent)  # noqa: SIM115
        self._packing: deque[tuple[int, Future[dict[str, bytes]]]] = deque()
        self._rows = 0
        group.attrs["channels"] = list(extractor.channels)
        for name, channel in extractor.channels.items():
            kind = "i1" if channel.signed else "u1"
            self._create(name, channel.size, kind).attrs["scale"] = _scale(channel)

    def write(self, parts: Iterable[Descriptors]) -> None:
        """Store the channels. `info` waits for `finish`, which knows the clip's length."""
        for chunk in _chunks(parts):
            self._info.write(chunk.info.tobytes())
            self._packing.append((self._rows, self._workers.submit(self._pack, chunk)))
            self._rows += len(chunk)
            self._drain(leave=self._workers.threads - 1)
        self._drain(leave=0)

    def finish(self, length: int) -> int:
        """Store `info`, for a clip of `length` frames. Returns the number of descriptors."""
        columns = self._extractor.columns
        stored = self._create("info", len(columns), "f4", shuffle=True)
        stored.attrs["columns"], self._group.attrs["frames"] = list(columns), length
        stored.resize(self._rows, axis=0)
        with self._info as spool:
            spool.seek(0)
            for start in range(0, self._rows, CHUNK):
                info = np.fromfile(spool, "<f4", CHUNK * len(columns)).reshape(-1, len(columns))
                finish_centres(info, length)
                stored.id.write_direct_chunk((start, 0), deflate(_padded(info), shuffle=True))
        return self._rows

    def _create(self, name: str, size: int, kind: str, shuffle: bool = False) -> h5py.Dataset:
        options = {"maxshape": (None, size), "chunks": (CHUNK, size), "shuffle": shuffle}
        return self._group.create_dataset(name, (0, size), kind, compression="gzip", **options)

    def _pack(self, chunk: Descriptors) -> dict[str, bytes]:
        return {
            name: deflate(_padded(quantise(chunk.channels[name], channel)))
            for name, channel in self._extractor.channels.items()
        }

    def _drain(self, leave: int) -> None:
        while len(self._packing) > leave:
            start, packed = self._packing.popleft()
            for name, data in packed.result().items():
                stored = self._group[name]
                stored.resize(self._rows, axis=0)
                stored.id.write_direct_chunk((start, 0), data)


def quantise(values: np.ndarray, channel: Channel) -> np.ndarray:
    """The nearest multiples of the channel's scale, as bytes."""
    low, high = (-127, 127) if channel.signed else (0, 255)
    codes = _round(values.reshape(-1), 1 / _scale(channel), low, high)
    return codes.reshape(values.shape).view(np.int8 if channel.signed else np.uint8)


def as_stored(part: Descriptors, extractor: Extractor) -> Descriptors:
    """The channels as they would come back from a file."""
    channels = {
        name: quantise(part.channels[name], channel) * np.float32(_scale(channel))
        for name, channel in extractor.channels.items()
    }
    return Descriptors(part.info, channels)


def read_rows(
    group: h5py.Group, rows: slice = slice(None), only: np.ndarray | slice = slice(None)
) -> Descriptors:
    """A range of a group's descriptors as floats, or `only` some of that range."""
    stored = {name: group[name] for name in group.attrs["channels"]}
    channels = {
        k: codes[rows][only] * np.float32(codes.attrs["scale"]) for k, codes in stored.items()
    }
    return Descriptors(group["info"][rows][only], channels)


def read_descriptors(path: Path | str) -> Descriptors:
    """Everything in a file written by `gazeact describe`."""
    with read_hdf5(Path(path), "descriptors") as file:
        return read_rows(file)


def _scale(channel: Channel) -> float:
    return channel.limit / (127 if channel.signed else 255)


@kernel(fastmath=True)
def _round(values: np.ndarray, gain: float, low: int, high: int) -> np.ndarray:
    codes = np.empty(len(values), np.uint8)
    for index in range(len(values)):
        code = min(
            max(np.rint(values[index] * np.float32(gain)), np.float32(low)), np.float32(high)
        )
        codes[index] = np.int32(code)
    return codes


def _chunks(parts: Iterable[Descriptors]) -> Iterator[Descriptors]:
    waiting: list[Descriptors] = []
    for part in parts:
        waiting.append(part)
        if sum(map(len, waiting)) >= CHUNK:
            rows = join(waiting)
            whole = len(rows) - len(rows) % CHUNK
            yield from (rows[start : start + CHUNK] for start in range(0, whole, CHUNK))
            waiting = [rows[whole:]]
    if sum(map(len, waiting)):
        yield join(waiting)


def _padded(rows: np.ndarray) -> np.ndarray:
    return rows if len(rows) == CHUNK else np.pad(rows, ((0, CHUNK - len(rows)), (0, 0)))
