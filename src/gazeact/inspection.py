"""Reads everything that a run would, stores none of it, and says what was found."""

import json
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from gazeact import fingerprints
from gazeact.config.datasets import Dataset
from gazeact.costs import Size, forecast
from gazeact.datasets.read import box_state, gaze_state, read_boxes, read_gaze
from gazeact.datasets.records import Clip
from gazeact.footage import Geometry, Rescaler
from gazeact.gaze.align import Tally, align
from gazeact.gaze.plausibility import Signs, check_reading, find_signs
from gazeact.gaze.stand_ins import points_in_boxes
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.seeds import generator
from gazeact.storage import atomic
from gazeact.study import Study
from gazeact.summary import Coverage, summarise
from gazeact.video import read_frames, source_files
from gazeact.workflow import batches

Findings = dict[str, Any]  # by clip


def inspect(study: Study, names: Sequence[str], cache: Path, threads: int) -> str:
    """Summarise data sets, and forecast the study. `cache` remembers the batches already read."""
    found = {name: _inspect(study, name, cache, threads) for name in names}
    lines = [
        f"mask {k} is left out of the pruning set's sweep: {v}"
        for k, v in study.masks_left_out.items()
    ]
    if not study.is_demo:
        lines += [f"{name} plays no part" for name in study.datasets if name not in study.in_use]
    for part, (seconds, disk) in forecast(study, {k: v for k, (_, v) in found.items()}).items():
        lines.append(f"estimate for {part}: {seconds / 3600:.2f} CPU hours, {disk / 1e9:.1f} GB")
    return "".join(text for text, _ in found.values()) + "".join(f"{line}\n" for line in lines)


def _inspect(study: Study, name: str, cache: Path, threads: int) -> tuple[str, Size]:
    spec, clips, origin = study.dataset(name), study.clips(name), study.origin(name)

    def findings(batch: Sequence[Clip]) -> Findings:
        videos = fingerprints.of_files(file for clip in batch for file in source_files(clip.path))
        timing = [(clip.name, clip.fps) for clip in batch], videos

        def shapes() -> Findings:
            return _remember(cache, timing, lambda: {clip.name: _decode(clip) for clip in batch})

        state = timing, origin, gaze_state(spec, batch), box_state(spec, batch)
        return _remember(cache, state, lambda: _read(spec, batch, clips, origin, shapes()))

    # Rows of a clip that the data set lacks are in no batch's state.
    read_boxes(spec, [], clips)
    if origin != "boxes":
        read_gaze(spec, [], clips)
    fingerprints.of_code(Path(__file__))  # cached now, since `ast` is not thread-safe
    with ThreadPoolExecutor(threads) as pool:
        parts = progress(
            pool.map(findings, batches.split(clips).values()), f"reading {name}", "batch"
        )
        found = dict(sorted(item for part in parts for item in part.items()))
    sizes, seen, tallies, signs = zip(*found.values(), strict=True)
    on_screen = bool(spec.export and spec.export.screen)
    vouched = bool(spec.export and spec.export.off_centre)
    check_reading(
        name, Tally(*np.sum(tallies, 0)), Signs(*np.sum(signs, 0)), on_screen, not vouched
    )
    frames, widths, heights = np.array(sizes, float).T
    working = frames @ (widths / heights) * study.video(name).height ** 2
    text = summarise(
        name,
        Labels.of(clips),
        {clip: size[0] for clip, size in zip(found, sizes, strict=True)},
        {clip: Coverage(n, Tally(*t)) for clip, n, t in zip(found, seen, tallies, strict=True)},
        study.supervision(name),
        1 if name in study.image_sets else study.cuboid_depth,
        learns_actions=name == study.parts.get("actions"),
    )
    return text, Size(frames @ (widths * heights) / 1e6, working / 1e6)


def _remember(cache: Path, state: object, find: Callable[[], Findings]) -> Findings:
    path = cache / f"{fingerprints.digest([state, fingerprints.of_code(Path(__file__))])}.json"
    if not path.exists():
        with atomic(path) as scratch:
            scratch.write_text(json.dumps(find()))
    return json.loads(path.read_text())


def _decode(clip: Clip) -> tuple[list[float], tuple[int, int], tuple[int, int]]:
    """The fields of a clip's `Geometry`."""
    rescaler = Rescaler(height=1)
    deque(map(rescaler.note, read_frames(clip.path, clip.fps)), maxlen=0)
    return rescaler.geometry.edges.tolist(), rescaler.geometry.source, rescaler.geometry.working


def _read(
    spec: Dataset, clips: Sequence[Clip], known: Sequence[Clip], origin: str, shapes: Findings
) -> Findings:
    """Each clip's frames, width and height; its frames with points; its `Tally` and `Signs`."""
    boxes = read_boxes(spec, clips, known)
    rows, found = boxes if origin == "boxes" else read_gaze(spec, clips, known), {}
    for name, (edges, source, working) in shapes.items():
        geometry = Geometry(np.array(edges), tuple(source), tuple(working))
        own, tally, signs = rows[rows["clip"] == name], Tally(), Signs()
        if origin == "boxes":
            points = points_in_boxes(own, geometry, 1, generator(0))
        else:
            (points, tally), signs = align(own, geometry), find_signs(own, geometry)
        found[name] = [(geometry.length, *source), len(set(points["frame"])), tally, signs]
    return found
