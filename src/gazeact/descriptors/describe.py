"""Local descriptors of a video, in memory or streamed to a file."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path
from typing import Any, Literal

import numpy as np

from gazeact.config.descriptors import KINDS, HogHof, Trajectories
from gazeact.descriptors.hoghof import DenseHogHof
from gazeact.descriptors.isa import StackedIsa
from gazeact.descriptors.masking import MapReader, lots
from gazeact.descriptors.record import (
    Descriptors,
    Extractor,
    Keep,
    empty,
    finish_centres,
    join,
    keep_all,
)
from gazeact.descriptors.source import Source, Video
from gazeact.descriptors.store import Writer
from gazeact.descriptors.text import TextWriter
from gazeact.descriptors.trajectories import DenseTrajectories
from gazeact.errors import InputError
from gazeact.parallel import sole_workers
from gazeact.storage import atomic, write_hdf5

# One (height, width) map for all frames, or a map for each frame, of any size.
Mask = np.ndarray | Iterable[np.ndarray]


def make_extractor(kind: str = "trajectories", **settings: Any) -> Extractor:
    """An extractor, with settings as under `descriptors` in the config, or ISA's `model` path."""
    if kind == "trajectories":
        return DenseTrajectories(Trajectories(**settings))
    if kind == "hoghof":
        return DenseHogHof(HogHof(**settings))
    if kind == "isa" and settings.keys() <= {"model"}:
        model = settings.get("model")
        return StackedIsa.load(Path(model)) if model else StackedIsa.default()
    raise ValueError(f"expected one of {', '.join(KINDS)} and its settings, not {kind} {settings}")


def describe(
    video: Video | Source,
    extractor: Extractor | str = "trajectories",
    *,
    mask: Mask | None = None,
    seed: int = 0,
    threads: int = 1,
) -> Descriptors:
    """All the descriptors of a video, in memory and at full precision.

    `video` is a path, or uint8 frames: (height, width) grey or (height, width, 3) BGR. `mask` is,
    from 0 to 1, the chance that a descriptor centred there is computed; `seed` draws the lots.
    """
    source, extractor = Source.of(video), _as_extractor(extractor)
    with sole_workers(threads) as workers:
        record = join([empty(extractor), *source.describe(extractor, _keep(mask, seed), workers)])
    finish_centres(record.info, source.length or 1)
    return record


def describe_to_file(
    video: Video | Source,
    output: Path | str,
    extractor: Extractor | str = "trajectories",
    *,
    mask: Mask | None = None,
    seed: int = 0,
    threads: int = 1,
    format: Literal["hdf5", "text"] = "hdf5",
) -> int:
    """As `describe`, but streamed to a file in constant memory. Returns the number of rows.

    Text goes to standard output if `output` is `-`.
    """
    source, extractor, output = Source.of(video), _as_extractor(extractor), Path(output)
    if format not in ("hdf5", "text"):
        raise ValueError(f"format is hdf5 or text, not {format!r}")
    with ExitStack() as stack:
        workers = stack.enter_context(sole_workers(threads))
        writer: Writer | TextWriter
        if format == "hdf5":
            settings = _settings(extractor) | source.settings
            settings |= {"masked": mask is not None, "seed": seed}
            file = stack.enter_context(write_hdf5(output, "descriptors", settings))
            writer = Writer(file, extractor, workers)
        elif output == Path("-"):
            writer = TextWriter(sys.stdout.buffer, extractor, None)
        else:
            text = stack.enter_context(stack.enter_context(atomic(output)).open("wb"))
            writer = TextWriter(text, extractor, output.parent)
        writer.write(source.describe(extractor, _keep(mask, seed), workers))
        return writer.finish(source.length)


def _as_extractor(extractor: Extractor | str) -> Extractor:
    return make_extractor(extractor) if isinstance(extractor, str) else extractor


def _settings(extractor: Any) -> dict[str, Any]:
    own = (
        {"model": extractor.digest}
        if isinstance(extractor, StackedIsa)
        else dict(extractor.settings)
    )
    return {"extractor": type(extractor).__name__, **own}


def _keep(mask: Mask | None, seed: int) -> Keep:
    if mask is None:
        return keep_all
    if isinstance(mask, np.ndarray) and (mask.ndim not in (2, 3) or mask.shape[2:] in ((3,), (4,))):
        raise InputError(f"a mask is (height, width) or (frames, height, width), not {mask.shape}")
    chances = MapReader(repeat(mask) if isinstance(mask, np.ndarray) and mask.ndim == 2 else mask)
    return lambda centres: lots(centres, seed) < chances(centres)
