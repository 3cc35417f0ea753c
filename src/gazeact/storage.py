"""Stored files: written atomically, and carrying their format version and settings."""

import glob
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import h5py

from gazeact.errors import InputError

FORMAT_VERSION = 1


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a plain file, so it will not be replaced")
    path.parent.mkdir(parents=True, exist_ok=True)
    for litter in path.parent.glob(f".partial-{'?' * 32}-{glob.escape(path.name)}"):
        litter.unlink(missing_ok=True)  # from a writer that was killed
    scratch = path.with_name(f".partial-{uuid.uuid4().hex}-{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty scratch folder that becomes `path` only if the block finishes."""
    scratch = path.with_name(f".partial-{path.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    yield scratch
    scratch.rename(path)


def header(kind: str, settings: Mapping[str, Any]) -> dict[str, str]:
    """What every stored file says about itself, as HDF5 attributes or safetensors metadata."""
    return {
        "kind": kind,
        "format_version": str(FORMAT_VERSION),
        "settings": json.dumps(settings, sort_keys=True),
    }


def check_header(path: Path, found: Mapping[str, Any], kind: str) -> None:
    """Refuse a file of another kind, or one from a later release."""
    if found.get("kind") != kind:
        raise InputError(f"{path}: not a gazeact {kind} file")
    if int(found["format_version"]) > FORMAT_VERSION:
        raise InputError(f"{path}: format version {found['format_version']} needs a newer gazeact")


@contextmanager
def write_hdf5(path: Path, kind: str, settings: Mapping[str, Any]) -> Iterator[h5py.File]:
    """Create an HDF5 file atomically, with its header."""
    # Buffered data is written when its data set is dropped, where a full disk would go unnoticed.
    unbuffered = h5py.h5p.create(h5py.h5p.FILE_ACCESS)
    unbuffered.set_cache(0, 0, 0, 0)
    unbuffered.set_sieve_buf_size(0)
    unbuffered.set_libver_bounds(h5py.h5f.LIBVER_EARLIEST, h5py.h5f.LIBVER_LATEST)
    with atomic(path) as scratch:
        file = h5py.File(h5py.h5f.create(os.fsencode(scratch), fapl=unbuffered))
        try:
            file.attrs.update(header(kind, settings))
            yield file
        except BaseException:
            with suppress(OSError, RuntimeError):  # closing fails too, and would hide the cause
                file.close()
            raise
        try:
            file.close()
        except RuntimeError as error:
            raise OSError(f"{path}: {error}") from error


@contextmanager
def read_hdf5(path: Path, kind: str) -> Iterator[h5py.File]:
    """Open a file made by `write_hdf5`."""
    try:
        file = h5py.File(path, "r", locking=False, rdcc_nbytes=0)  # no cache for each open clip
    except OSError as error:
        raise InputError(f"{path}: cannot be read as HDF5 ({error})") from error
    with file:
        check_header(path, file.attrs, kind)
        yield file
