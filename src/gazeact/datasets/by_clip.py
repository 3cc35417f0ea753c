"""One table that holds the rows of many clips, parsed once and then looked up by clip."""

import hashlib
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from unicodedata import normalize

import numpy as np
import pandas as pd

from gazeact import fingerprints
from gazeact.datasets.records import Clip
from gazeact.errors import InputError

_PARSING = Lock()


class ByClip:
    """Rows indexed by line number. The column `clip` holds a clip's name or its file's."""

    def __init__(self, path: Path, rows: pd.DataFrame) -> None:
        self._path, self._rows = path, rows
        self._places = rows.groupby("clip", sort=False).indices
        self._hashes = pd.util.hash_pandas_object(rows, index=False).to_numpy()

    def state(self, clips: Sequence[Clip]) -> str:
        """A digest of the rows that may be these clips', wherever in the file they are."""
        cells = sorted({cell for clip in clips for cell in (clip.name, _file_name(clip))})
        return hashlib.sha256(self._hashes[self._find(cells)].tobytes()).hexdigest()[:16]

    def select(self, clips: Sequence[Clip], known: Collection[Clip]) -> pd.DataFrame:
        """These clips' rows, under their names. Every row must belong to one of `known`."""
        owners: dict[str, list[str]] = {}
        for clip in known:
            owners.setdefault(_file_name(clip), []).append(clip.name)
        owners |= {clip.name: [clip.name] for clip in known}
        for cell, places in self._places.items():
            if len(owners.get(cell, ())) != 1:
                cause = (
                    "is the file of several clips" if cell in owners else "is not in the data set"
                )
                line = self._rows.index[places[0]]
                raise InputError(f"{self._path}, line {line}: clip {cell!r} {cause}")
        wanted = {clip.name for clip in clips}
        names = {cell: owners[cell][0] for cell in self._places if owners[cell][0] in wanted}
        rows = self._rows.iloc[np.sort(self._find(names))]
        return rows.assign(clip=rows["clip"].map(names))

    def _find(self, cells: Collection[str]) -> np.ndarray:
        found = [self._places[cell] for cell in cells if cell in self._places]
        return np.concatenate([np.empty(0, int), *found])


def _file_name(clip: Clip) -> str:
    return normalize("NFC", clip.path.name)


def parse_once(parse: Callable[..., pd.DataFrame], path: Path, *options: Hashable) -> ByClip:
    """`parse(path, *options)`, remembered until the file changes."""
    with _PARSING:
        return _parse(parse, path, fingerprints.of_files([path.absolute()]), options)


@lru_cache(maxsize=16)
def _parse(
    parse: Callable[..., pd.DataFrame], path: Path, _state: str, options: tuple[Hashable, ...]
) -> ByClip:
    return ByClip(path, parse(path, *options))
