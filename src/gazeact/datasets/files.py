"""File access whose failures name the file."""

import unicodedata
from collections.abc import Iterator
from os.path import isfile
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


def composed(name: str) -> str:
    """One spelling of a name's accents. macOS stores them apart from their letters."""
    return unicodedata.normalize("NFC", name)


def find_file(folder: Path, name: str) -> Path | None:
    """The file of this name, however its accents are stored."""
    spellings = (name, composed(name), unicodedata.normalize("NFD", name))
    # Unlike `Path.is_file`, this does not raise for a name that is too long.
    return next(filter(isfile, (folder / each for each in spellings)), None)


def subfolders(folder: Path) -> list[Path]:
    """Visible folders in name order, without the litter of archivers."""
    try:
        return sorted(f for f in folder.iterdir() if f.is_dir() and f.name[0] not in "._")
    except OSError as error:
        raise InputError(f"{folder}: cannot be listed ({error.strerror})") from error


def find_holder(root: Path, name: str) -> Path:
    """The folder that holds the folder `name`, which is `root` or lies a few levels within it."""
    if root.name == name and not (root / name).is_dir():
        return root.parent.parent if root.parent.name == name else root.parent
    level = [root]
    for _ in range(4):
        match [folder for folder in level if (folder / name).is_dir()]:
            case [holder]:
                return holder.parent if holder.name == name else holder
            case [first, second, *_]:
                raise InputError(f"{root}: both {first} and {second} hold {name}/")
        level = [inner for folder in level for inner in subfolders(folder)]
    raise InputError(f"{root}: holds no folder {name}/")


def innermost(folder: Path) -> Path:
    """`a/a` in place of `a`, where an archive was unpacked into a folder of its own name."""
    return folder / folder.name if (folder / folder.name).is_dir() else folder
