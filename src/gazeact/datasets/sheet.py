"""Delimited text as people and spreadsheets save it."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from gazeact.datasets.files import read_lines
from gazeact.errors import InputError

DELIMITERS = ",;\t"
HEADER_WITHIN = 100  # rows
AMBIGUOUS = "is ambiguous; use one decimal mark throughout, and no thousands separator"
AS_PYTHON = str.maketrans(",\N{MINUS SIGN}_", ".-?")  # `float` would read 1_0 as 10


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

    def require(self, *columns: str) -> None:
        """Stop at an empty cell in these columns."""
        for name in columns:
            self.refuse(name, self.cells[name] == "", "is empty")

    def numbers(self, columns: Sequence[str], blanks: Sequence[str] = ()) -> pd.DataFrame:
        """Finite numbers, written throughout with decimal points or commas. `blanks` are NaN."""
        text = {name: self.cells[name].tolist() for name in columns}
        joined = {name: "\n".join(cells) for name, cells in text.items()}
        numbers = pd.DataFrame(index=self.cells.index)
        for name, cells in text.items():
            if "," in joined[name]:
                self._check_decimal_commas(name, "\n".join(joined.values()))
            if self.delimiter == ";":
                self._check_decimal_points(name, joined)
            if any(mark in joined[name] for mark in ",_\N{MINUS SIGN}"):
                cells = [cell.translate(AS_PYTHON) for cell in cells]
            numbers[name] = np.fromiter(map(_number, cells), float, len(cells))
            odd = self.cells.loc[~np.isfinite(numbers[name]), name].str.lower()
            self.refuse(name, ~odd.isin([blank.lower() for blank in blanks]), "is not a number")
            numbers.loc[odd.index, name] = np.nan
        return numbers

    def _check_decimal_commas(self, name: str, numbers: str) -> None:
        """A comma could also separate thousands, unless the rest of the file rules that out."""
        decimal = re.search(r"(?m)^(?!-?[1-9]\d{0,2},\d{3}$).*,", numbers) or self.delimiter == ";"
        if re.search(r"\d\.|\.\d", numbers) or not decimal:
            self.refuse(name, self.cells[name].str.contains(","), AMBIGUOUS)

    def _check_decimal_points(self, name: str, joined: Mapping[str, str]) -> None:
        """Where semicolons separate cells, 1.024 among whole numbers may be over a thousand."""
        other = re.compile(r"(?m)^(?!-?[1-9]\d{0,2}\.\d{3}$).*\d\.")
        if not any(map(other.search, joined.values())) and re.search(r"(?m)^\d{2,}$", joined[name]):
            self.refuse(name, self.cells[name].str.contains(r"\d\."), AMBIGUOUS)


def read_sheet(
    path: Path,
    required: Sequence[str] | Mapping[str, str],
    optional: Sequence[str] = (),
    advice: str = "",
) -> Sheet:
    """The named columns as trimmed text. Optional columns that are absent come back empty.

    `required` may give each name's heading in the file. `advice` is for when one is missing.
    """
    given = required if isinstance(required, Mapping) else {name: name for name in required}
    headings = {name: _plain(given.get(name, name)) for name in (*given, *optional)}
    delimiter, header_line, header = _find_header(path, [headings[name] for name in given], advice)
    if repeated := [text for text in headings.values() if header.count(text) > 1]:
        raise InputError(f"{path}, line {header_line}: two columns are named {repeated[0]!r}")

    present = [name for name, text in headings.items() if text in header]
    places = [header.index(headings[name]) for name in present]
    pick, key, width = itemgetter(*places), places[0], len(header)
    lines: list[int] = []
    flat: list[str] = []
    line = header_line
    try:
        for line, row in _rows(read_lines(path), delimiter, strict=True):
            if len(row) != width:
                if line > header_line and "".join(row[width:]).strip():
                    raise InputError(
                        f"{path}, line {line}: more cells than the header has; "
                        f"quote any value that holds {delimiter!r}"
                    )
                row += [""] * (width - len(row))
            is_header = header[key] in row[key].lower() and _as_header(row) == header
            if line > header_line and not is_header:
                lines.append(line)
                flat += pick(row)
    except csv.Error as error:
        raise InputError(f"{path}, after line {line}: unbalanced quotes ({error})") from error

    if "\n" in "".join(flat):
        line = next(lines[at // len(places)] for at, cell in enumerate(flat) if "\n" in cell)
        raise InputError(f"{path}, line {line}: a cell holds a line break; is a quote misplaced?")
    grid = np.array(list(map(str.strip, flat)), object).reshape(-1, len(present))
    cells = pd.DataFrame(grid, np.array(lines, int), present, dtype=object)
    return Sheet(path, cells.reindex(columns=list(headings), fill_value=""), delimiter)


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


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
        if "".join(row).strip():
            yield reader.line_num, row


def _plain(heading: str) -> str:
    return " ".join(normalize("NFC", heading).lower().split())


def _as_header(row: list[str]) -> list[str]:
    names = list(map(_plain, row))
    while names and not names[-1]:
        names.pop()
    return names


def _find_header(path: Path, required: Sequence[str], advice: str) -> tuple[str, int, list[str]]:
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
        + advice
    )
