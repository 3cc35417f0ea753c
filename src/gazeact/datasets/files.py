"""File access whose failures name the file."""

from collections.abc import Iterator
from pathlib import Path

from gazeact.errors import InputError


def read_text(path: Path) -> str:
    """All of `read_lines`."""
    return "".join(read_lines(path))


def read_lines(path: Path) -> Iterator[str]:
    """A UTF-8 file, with or without a byte order mark."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8 (CSV UTF-8)") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error


def subfolders(folder: Path) -> list[Path]:
    """Visible folders in name order, without the litter of archivers."""
    try:
        return sorted(f for f in folder.iterdir() if f.is_dir() and f.name[0] not in "._")
    except OSError as error:
        raise InputError(f"{folder}: cannot be listed ({error.strerror})") from error
