"""Short digests that change when a stage's code or a user's files do."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def digest(value: object) -> str:
    """Of a value's `repr`."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def of_files(paths: Iterable[Path]) -> str:
    """Of names, sizes and times, so that an older file put in a newer one's place counts too."""
    return digest([(str(path), (stat := path.stat()).st_size, stat.st_mtime_ns) for path in paths])


def of_content(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def of_code(script: Path) -> str:
    """Of the text of a script and of all our modules that it imports, directly or not."""
    return digest(sorted(path.read_bytes() for path in sources(script)))


def sources(script: Path) -> set[Path]:
    """The files behind `of_code`. The config's are left out: its values are tracked instead."""
    found, waiting = set(), [script]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imports(path)
    return found


@cache
def _imports(path: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    ours = [name.split(".")[1:] for name in names if name.startswith("gazeact.")]
    files = [PACKAGE.joinpath(*parts).with_suffix(".py") for parts in ours if parts[0] != "config"]
    return [file for file in files if file.exists()]
