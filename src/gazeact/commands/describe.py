"""`gazeact describe`: local descriptors of one video."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from gazeact.config.descriptors import KINDS, PRESETS
from gazeact.descriptors.describe import describe_to_file, make_extractor
from gazeact.descriptors.drawing import draw_trajectories, save_picture
from gazeact.descriptors.record import Extractor
from gazeact.descriptors.source import Source
from gazeact.errors import InputError
from gazeact.storage import read_hdf5

# Each setting of trajectories, the original tool's flag for it, and its meaning.
TRACK_OPTIONS = [
    ("length", "-L", "steps in a track (15)"),
    ("stride", "-W", "pixels between sampled points (5)"),
    ("patch", "-N", "side of the window around a point (32)"),
    ("cells", "-s", "cells across and down a window (2)"),
    ("time_cells", "-t", "cells along a track (3)"),
    ("scales", "-A", "most levels of the pyramid (8); also for hoghof (6)"),
    ("gap", "-I", "frames between samplings of new points (1)"),
]
SETTINGS = {
    "trajectories": {"preset", *(name for name, _, _ in TRACK_OPTIONS)},
    "hoghof": {"scales"},
    "isa": {"model"},
}


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add = parser.add_argument
    add("video", type=Path, help="a video, or a folder of frames")
    add("--kind", choices=KINDS, default="trajectories")
    add("-o", "--output", type=Path, required=True, help="with --format text, - is standard output")
    add("--format", choices=["hdf5", "text"], default="hdf5")
    add("--threads", type=int, default=min(os.cpu_count() or 1, 2))
    add("-S", "--start", type=int, default=0, help="the first frame, from 0")
    add("-E", "--end", type=int, help="the last frame")
    add("--mask", type=Path, help="an image or a video, whose brightness is the chance of keeping")
    add("--seed", type=int, default=0, help="for a mask's greys")
    add("--picture", type=Path, help="also draw trajectories on some frames, to this PNG file")
    add("--preset", choices=PRESETS, help="of trajectories (exact)")
    add("--model", type=Path, help="ISA filters from the workflow, in place of the built-in ones")
    for name, flag, meaning in TRACK_OPTIONS:
        add(flag, f"--{name.replace('_', '-')}", type=int, help=meaning)
    options = parser.parse_args(arguments)
    _check(parser, options)

    source = Source(options.video, options.start, options.end, show_progress=True)
    count = describe_to_file(
        source,
        options.output,
        _extractor(parser, options),
        mask=options.mask and _mask(options.mask, options.start),
        seed=options.seed,
        threads=options.threads,
        format=options.format,
    )
    print(f"{options.video}: {count} descriptors in {source.length} frames", file=sys.stderr)
    if options.picture:
        with read_hdf5(options.output, "descriptors") as file:
            save_picture(draw_trajectories(source.images(), file, options.start), options.picture)


def _check(parser: ArgumentParser, options: Namespace) -> None:
    if min(options.start, options.seed, options.threads - 1) < 0:
        parser.error("--start and --seed must be at least 0, and --threads at least 1")
    if options.end is not None and options.end < options.start:
        parser.error("--end is before --start")
    if options.picture and (options.kind, options.format) != ("trajectories", "hdf5"):
        parser.error("--picture needs --kind trajectories and --format hdf5")
    if options.output == Path("-") and options.format != "text":
        parser.error("standard output needs --format text")
    inputs = {path.resolve() for path in (options.video, options.mask, options.model) if path}
    for path in filter(None, (options.output, options.picture)):
        if path.resolve() in inputs or path.is_dir():
            raise InputError(f"{path}: is a folder, or a file that this command also uses")
        inputs.add(path.resolve())


def _extractor(parser: ArgumentParser, options: Namespace) -> Extractor:
    names = set().union(*SETTINGS.values())
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    for name in given.keys() - SETTINGS[options.kind]:
        parser.error(f"--{name.replace('_', '-')} does not apply to {options.kind}")
    try:
        return make_extractor(options.kind, **given)
    except ValidationError as error:
        parser.error("; ".join(" ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors()))


def _mask(path: Path, start: int) -> Iterator[np.ndarray]:
    """The map of each frame from `start`. One image serves them all."""
    maps = (image / np.float32(255) for image in Source(path).frames())
    first = list(islice(maps, 2))
    yield from repeat(first[0]) if len(first) == 1 else islice(chain(first, maps), start, None)
    raise InputError(f"{path}: the mask ends before the video does")
