"""Saliency maps and predictions for new files: what the two commands call."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

import h5py
import numpy as np
import torch

from gazeact.config.recommended import EVERY
from gazeact.cores import usable_cores
from gazeact.errors import InputError
from gazeact.parallel import Workers, sole_workers
from gazeact.progress import progress
from gazeact.recommended.saliency import SaliencyModel
from gazeact.saliency.mapfile import map_names, stored_maps, write_maps
from gazeact.storage import write_hdf5
from gazeact.video import estimate_length, is_image, read_frames, source_files

if TYPE_CHECKING:
    from gazeact.recommended.actions import ActionModel, Prediction

Paths = Path | str | Sequence[Path | str]
MAX_THREADS = 8  # by default; each holds frames of its own


def saliency(
    media: Paths,
    model: Path | str | SaliencyModel,
    output: Path | str,
    *,
    overlay: Path | str | None = None,
    every: int = EVERY,
    fps: float | None = None,
    threads: int | None = None,
) -> None:
    """Write maps of images and videos to an HDF5 file, a data set named as each input.

    The backbone sees one frame in `every`. `overlay` is a folder for heat maps drawn on the inputs.
    `fps` is the rate of folders of frames.
    """
    paths, names = _inputs(media, overlay, Path(output))
    if Path(output).is_file() and Path(output).stat().st_size and not h5py.is_hdf5(output):
        raise InputError(f"{output}: would be written over, but is not an HDF5 file")
    if every < 1:
        raise InputError(f"every must be at least 1, not {every}")
    with _threads(threads) as workers:
        loaded = model if isinstance(model, SaliencyModel) else SaliencyModel.load(model)

        def small_maps(path: Path) -> tuple[tuple[int, ...], Iterable[np.ndarray]]:
            """An image is mapped here, on one of the threads. A video later takes them all."""
            size = next(read_frames(path)).image.shape[1::-1]
            if is_image(path):
                return size, list(loaded.stream(read_frames(path), 1, Workers()))
            frames = progress(read_frames(path, fps), path.name, "frame", estimate_length(path))
            return size, loaded.stream(frames, every, workers)

        settings = {"every": every, "fps": fps, "model": dict(loaded.about)}
        with write_hdf5(Path(output), "saliency maps", settings) as file:
            started = workers.map(small_maps, paths)
            for path, name, (size, maps) in zip(paths, names, started, strict=True):
                write_maps(file, name, maps, is_image(path), (size[0], size[1]), workers)
                if overlay is not None:
                    picture = overlay_path(Path(overlay), name, is_image(path))
                    _draw(path, picture, stored_maps(file[name]), fps=fps)


def predict(
    videos: Paths,
    model: "Path | str | ActionModel",
    *,
    overlay: Path | str | None = None,
    fps: float | None = None,
    threads: int | None = None,
) -> "list[Prediction]":
    """The class, scores and boxes of each video. `overlay` is a folder to draw them in."""
    return list(predictions(videos, model, overlay, fps, threads))


def predictions(
    videos: Paths,
    model: "Path | str | ActionModel",
    overlay: Path | str | None,
    fps: float | None,
    threads: int | None,
) -> "Iterator[Prediction]":
    """`predict`, a video at a time."""
    from gazeact.recommended.actions import ActionModel  # slow to import, and maps do without

    paths, names = _inputs(videos, overlay)
    with _threads(threads) as workers:
        loaded = model if isinstance(model, ActionModel) else ActionModel.load(model)
        for path, name in zip(paths, names, strict=True):
            found = loaded.predict(path, workers, fps)
            if overlay is not None:
                maps, paced = tee(loaded.saliency.stream(read_frames(path, fps), EVERY, workers))
                boxes = (_box_at(frame, found) for frame, _ in enumerate(paced))
                picture = overlay_path(Path(overlay), name, is_image(path))
                _draw(path, picture, maps, boxes, ", ".join(found.labels), fps=fps)
            yield found


def _inputs(
    given: Paths, overlay: Path | str | None, *outputs: Path
) -> tuple[list[Path], list[str]]:
    """The paths and their names, once it is sure that all open and none would be overwritten."""
    paths = [Path(each) for each in ([given] if isinstance(given, Path | str) else given)]
    names, read = (
        map_names(paths),
        {file.resolve() for path in paths for file in source_files(path)},
    )
    if overlay is not None:
        outputs += tuple(map(overlay_path, repeat(Path(overlay)), names, map(is_image, paths)))
    for path in outputs:
        if path.resolve() in read:
            raise InputError(f"{path}: would be written over, but is also an input or an output")
        read.add(path.resolve())
    for path in paths:
        estimate_length(path) or next(read_frames(path))  # or hours of work could end in an error
    return paths, names


def overlay_path(folder: Path, name: str, still: bool) -> Path:
    """Where an input's overlay goes. `name` keeps its extension, so inputs cannot collide."""
    return folder / f"{name}{'.png' if still else '.mp4'}"


def _draw(path: Path, picture: Path, *layers: Any, fps: float | None) -> None:
    from gazeact.overlay import write_overlay  # slow to import

    write_overlay(path, picture, *layers, fps=fps)  # type: ignore[misc]


def _box_at(frame: int, found: "Prediction") -> np.ndarray:
    """The box of any frame, between those of the key frames."""
    frames, *sides = found.boxes.to_numpy(float).T
    return np.array([[np.interp(frame, frames, side) for side in sides]])


@contextmanager
def _threads(threads: int | None) -> Iterator[Workers]:
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with sole_workers(threads or min(usable_cores(), MAX_THREADS)) as workers:
            yield workers
    finally:
        torch.set_num_threads(before)
