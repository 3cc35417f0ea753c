"""Model files: arrays in safetensors, with JSON that says what they are and what taught them."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from gazeact.errors import InputError
from gazeact.storage import atomic, check_header, header

SALIENCY_MODEL, ACTION_MODEL = "saliency model", "action model"  # the kinds of file
Arrays = dict[str, np.ndarray]


def write_model(
    path: Path, kind: str, settings: Mapping[str, Any], about: Mapping[str, Any], **parts: Arrays
) -> None:
    """Each part's arrays are named `part/array`, and each entry of `about` is metadata."""
    metadata = header(kind, settings) | {name: json.dumps(each) for name, each in about.items()}
    arrays = {
        f"{part}/{name}": np.ascontiguousarray(array)
        for part, own in parts.items()
        for name, array in own.items()
    }
    with atomic(path) as scratch:
        scratch.write_bytes(save(arrays, metadata))


@contextmanager
def read_model(path: Path, kind: str) -> Iterator[tuple[dict[str, Any], dict[str, Arrays]]]:
    """What `write_model` was told, and its parts. What the block misses in them is damage."""
    try:
        with safe_open(path, "np") as file:
            metadata = file.metadata() or {}
            check_header(path, metadata, kind)
            parts: dict[str, Arrays] = {}
            for key in file.keys():  # noqa: SIM118 (the file is not iterable)
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = file.get_tensor(key)
        yield {k: json.loads(v) for k, v in metadata.items() if k not in header(kind, {})}, parts
    except InputError:
        raise
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{path}: cannot be read as a gazeact {kind} ({error})") from error
