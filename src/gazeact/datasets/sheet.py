"""Delimited text as people and spreadsheets save it."""

import csv
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from gazeact.datasets.files import read_lines
from gazeact.errors import InputError

DELIMITERS = ",;\t"
HEADER_WITHIN = 30  # rows


@dataclass(frozen=True)
class Sheet:
    """A table of text, indexed by line number so that every fault can name its line."""

    path: Path
    cells: pd.DataFrame
    delimiter: str

    def refuse(self, column: str, faulty: pd.Series, cause: str) -> None:
        """Stop at the first faulty row, if there is one."""
        if faulty.any():
            line = faulty.idxmax()
            value = self.cells.at[line, column]
            raise InputError(f"{self.path}, line {line}: {column} {value!r} {cause}")

    def numbers(self, columns: Sequence[str]) -> pd.DataFrame:
        """Columns of finite numbers, written throughout with decimal points or decimal commas."""
        text = self.cells[list(columns)]
        commas = text.apply(lambda column: column.str.contains(",", regex=False))
        points = text.apply(lambda column: column.str.contains(".", regex=False))
        numbers = {}
        for name in columns:
            if commas[name].any():
                self._check_decimal_commas(name, commas, points)
            values = pd.to_numeric(text[name].str.replace(",", "."), errors="coerce").astype(float)
            self.refuse(name, ~np.isfinite(values), "is not a number")
            numbers[name] = values
        return pd.DataFrame(numbers)

    def _check_decimal_commas(self, name: str, commas: pd.DataFrame, points: pd.DataFrame) -> None:
        """A comma could also separate thousands, unless the rest of the file rules that out."""
        cells = self.cells[commas.columns].to_numpy()[commas.to_numpy()]
        all_like_thousands = pd.Series(cells).str.fullmatch(r"-?[1-9]\d{0,2},\d{3}").all()
        if points.any(axis=None) or (all_like_thousands and self.delimiter != ";"):
            cause = "is ambiguous; use one decimal mark throughout, and no thousands separator"
            self.refuse(name, commas[name], cause)


def read_sheet(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), skip: Container[str] = ()
) -> Sheet:
    """The named columns as trimmed text. Optional columns that are absent come back empty.

    Rows whose first required cell is in `skip` are passed over, and never held in memory.
    """
    delimiter, header_line, header = _find_header(path, required)
    columns = [*required, *optional]
    if repeated := [name for name in columns if header.count(name) > 1]:
        raise InputError(f"{path}, line {header_line}: two columns are named {repeated[0]!r}")

    rows, width, key, line = {}, len(header), header.index(required[0]), header_line
    try:
        for line, row in _rows(read_lines(path), delimiter, strict=True):
            if line <= header_line or _as_header(row) == header:
                continue
            if any(row[width:]):
                raise InputError(
                    f"{path}, line {line}: more cells than the header has; "
                    f"quote any value that holds {delimiter!r}"
                )
            row = row[:width] + [""] * (width - len(row))
            if row[key] not in skip:
                rows[line] = row
    except csv.Error as error:
        raise InputError(f"{path}, after line {line}: unbalanced quotes ({error})") from error

    cells = pd.DataFrame(list(rows.values()), list(rows), header, dtype=str)
    cells = cells.loc[:, cells.columns.isin(columns)].reindex(columns=columns, fill_value="")
    sheet = Sheet(path, cells.astype(str), delimiter)
    for name in required:
        sheet.refuse(name, cells[name] == "", "is empty")
    return sheet


def _rows(
    lines: Iterable[str], delimiter: str, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Rows that hold anything, with their line numbers."""
    reader = csv.reader(
        (normalize("NFC", line) for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield reader.line_num, cells


def _as_header(row: list[str]) -> list[str]:
    names = [cell.lower() for cell in row]
    while not names[-1]:
        names.pop()
    return names


def _find_header(path: Path, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The delimiter, line and names of the first row that holds every required column."""
    start = "".join(islice(read_lines(path), 1000))[: csv.field_size_limit()].splitlines(True)
    missing = list(required)
    for delimiter in DELIMITERS:
        for line, row in islice(_rows(start, delimiter), HEADER_WITHIN):
            header = _as_header(row)
            missing = min(missing, [name for name in required if name not in header], key=len)
            if not missing:
                return delimiter, line, header
    raise InputError(
        f"{path}: no column named {', '.join(missing)}; the header needs {', '.join(required)}"
    )
