"""Descriptors as the original tool prints them: a line each, with a tab after every value."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np

from gazeact.descriptors.record import Descriptors, Extractor, finish_centres
from gazeact.jit import kernel, leaf

BLOCK = 1024  # rows
DECIMALS = 6


class TextWriter:
    """Holds rows on disk, in `scratch`, until the clip's length is known."""

    def __init__(self, out: BinaryIO, extractor: Extractor, scratch: Path | None) -> None:
        self._out, self._columns = out, len(extractor.columns)
        self._width = self._columns + sum(each.size for each in extractor.channels.values())
        self._spool = TemporaryFile(dir=scratch)  # noqa: SIM115
        self._rows = 0

    def write(self, parts: Iterable[Descriptors]) -> None:
        """Take the rows."""
        for part in parts:
            self._spool.write(np.hstack([part.info, *part.channels.values()]).data)
            self._rows += len(part)

    def finish(self, length: int) -> int:
        """Print the rows of a clip of `length` frames. Returns their number."""
        with self._spool as spool:
            spool.seek(0)
            for _ in range(0, self._rows, BLOCK):
                rows = np.fromfile(spool, np.float32, BLOCK * self._width).reshape(-1, self._width)
                finish_centres(rows[:, : self._columns], length)
                self._out.write(format_rows(rows).data)
        return self._rows


@kernel()
def format_rows(rows: np.ndarray) -> np.ndarray:
    """ASCII bytes: the first column as an integer, and the others with six decimals."""
    text, end = np.empty(rows.size * 24, np.uint8), 0
    for row in rows:
        for column, value in enumerate(row):
            if value < 0:
                text[end], end = ord("-"), end + 1
            whole, part = divmod(round(abs(np.float64(value)) * 10**DECIMALS), 10**DECIMALS)
            digits, power = 1, 10
            while power <= whole:
                digits, power = digits + 1, power * 10
            end = _put(text, end, whole, digits)
            if column:
                text[end] = ord(".")
                end = _put(text, end + 1, part, DECIMALS)
            text[end], end = ord("\t"), end + 1
        text[end], end = ord("\n"), end + 1
    return text[:end]


@leaf
def _put(text: np.ndarray, start: int, number: int, digits: int) -> int:
    for place in range(start + digits - 1, start - 1, -1):
        text[place], number = ord("0") + number % 10, number // 10
    return start + digits
