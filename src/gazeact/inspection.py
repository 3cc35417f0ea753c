"""Reads everything that a run would, stores none of it, and says what was found."""

import json
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from gazeact import fingerprints
from gazeact.config.datasets import Dataset
from gazeact.costs import Size, forecast
from gazeact.datasets.read import box_state, gaze_state, read_boxes, read_gaze
from gazeact.datasets.records import Clip
from gazeact.footage import Rescaler
from gazeact.gaze.align import Tally, align
from gazeact.gaze.stand_ins import points_in_boxes
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.seeds import generator
from gazeact.storage import atomic
from gazeact.study import Study
from gazeact.summary import Coverage, summarise
from gazeact.video import read_frames, source_files
from gazeact.workflow import batches

Findings = dict[str, list[int]]  # by clip: frames, width, height, frames with points, `Tally`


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
        files = [file for clip in batch for file in source_files(clip.path)]
        state = [batch, origin, fingerprints.of_files(files), fingerprints.of_code(Path(__file__))]
        state += [gaze_state(spec, batch), box_state(spec, batch)]
        if not (path := cache / f"{fingerprints.digest(state)}.json").exists():
            with atomic(path) as scratch:
                scratch.write_text(json.dumps(_read(spec, batch, origin)))
        return json.loads(path.read_text())

    with ThreadPoolExecutor(threads) as pool:
        parts = progress(
            pool.map(findings, batches.split(clips).values()), f"reading {name}", "batch"
        )
        found = sorted(item for part in parts for item in part.items())
    frames, widths, heights = np.array([row[:3] for _, row in found], float).T
    working = frames @ (widths / heights) * study.video(name).height ** 2
    text = summarise(
        name,
        Labels.of(clips),
        {clip: length for clip, (length, *_) in found},
        {clip: Coverage(seen, Tally(*tally)) for clip, (_, _, _, seen, *tally) in found},
        study.supervision(name),
        1 if name in study.image_sets else study.cuboid_depth,
        learns_actions=name == study.parts.get("actions"),
    )
    return text, Size(frames @ (widths * heights) / 1e6, working / 1e6)


def _read(spec: Dataset, clips: Sequence[Clip], origin: str) -> Findings:
    boxes = read_boxes(spec, clips)
    rows, found = boxes if origin == "boxes" else read_gaze(spec, clips), {}
    for clip in clips:
        rescaler, own = Rescaler(height=1), rows[rows["clip"] == clip.name]
        deque(map(rescaler.note, read_frames(clip.path, clip.fps)), maxlen=0)
        if origin == "boxes":
            points, tally = points_in_boxes(own, rescaler.geometry, 1, generator(0)), Tally()
        else:
            points, tally = align(own, rescaler.geometry)
        found[clip.name] = [
            rescaler.geometry.length,
            *rescaler.geometry.source,
            len(set(points["frame"])),
            *tally,
        ]
    return found
