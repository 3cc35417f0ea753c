"""Reads everything that a run would, stores none of it, and says what was found."""

import json
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gazeact import fingerprints
from gazeact.config.datasets import Dataset
from gazeact.datasets.read import box_files, gaze_files, read_boxes, read_gaze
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

Findings = dict[str, list[int]]  # by clip: its frames, those with points, and its `Tally`


def inspect(study: Study, name: str, cache: Path, threads: int) -> str:
    """Summarise a data set. `cache` remembers the batches that were read without fault."""
    spec, clips, origin = study.dataset(name), study.clips(name), study.origin(name)

    def findings(batch: Sequence[Clip]) -> Findings:
        files = [file for clip in batch for file in source_files(clip.path)]
        files += [*gaze_files(spec, batch), *box_files(spec, batch)]
        state = [batch, origin, fingerprints.of_files(files), fingerprints.of_code(Path(__file__))]
        if not (path := cache / f"{fingerprints.digest(state)}.json").exists():
            with atomic(path) as scratch:
                scratch.write_text(json.dumps(_read(spec, batch, origin)))
        return json.loads(path.read_text())

    with ThreadPoolExecutor(threads) as pool:
        parts = progress(
            pool.map(findings, batches.split(clips).values()), f"reading {name}", "batch"
        )
        found = sorted(item for part in parts for item in part.items())
    return summarise(
        name,
        Labels.of(clips),
        {clip: length for clip, (length, *_) in found},
        {clip: Coverage(frames, Tally(*tally)) for clip, (_, frames, *tally) in found},
        study.supervision(name),
        study.cuboid_depth,
        learns_actions=name == study.parts.get("actions"),
    )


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
        found[clip.name] = [rescaler.geometry.length, len(set(points["frame"])), *tally]
    return found
