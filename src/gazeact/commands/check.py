"""`gazeact check`: read everything that a run would, and say what was found."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeact.commands.places import DEFAULTS, add_configfile, overlays
from gazeact.config.study import parse_config, read_overlay
from gazeact.datasets.read import read_boxes, read_gaze
from gazeact.demo.write import write_demo
from gazeact.footage import Rescaler
from gazeact.gaze.align import align
from gazeact.gaze.stand_ins import points_in_boxes
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.seeds import generator
from gazeact.study import Study
from gazeact.summary import Coverage, summarise
from gazeact.video import read_frames
from gazeact.workflow import batches


def main(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    add_configfile(parser)
    files = [DEFAULTS, *overlays(parser.parse_args(arguments).configfile)]
    with TemporaryDirectory() as scratch:
        study = Study(parse_config(*map(read_overlay, files)), demo_root=Path(scratch))
        if study.is_demo:
            print("No data set is declared, so generated demo data plays every part.")
            write_demo(Path(scratch))
        study.check()
        for part, name in study.parts.items():
            print(f"use.{part}: {name}")
        for name in study.in_use or study.datasets:
            print(inspect(study, name), end="")


def inspect(study: Study, name: str) -> str:
    """Decode a data set without storing it, and summarise it as the workflow does."""
    spec, clips, origin = study.dataset(name), study.clips(name), study.origin(name)
    lengths, coverage = {}, {}
    for batch in progress(batches.split(clips).values(), f"reading {name}", "batch"):
        boxes = read_boxes(spec, batch)
        rows = boxes if origin == "boxes" else read_gaze(spec, batch)
        for clip in batch:
            rescaler, own = Rescaler(study.config.video.height), rows[rows["clip"] == clip.name]
            deque(rescaler(read_frames(clip.path, clip.fps)), maxlen=0)
            lengths[clip.name] = rescaler.geometry.length
            if origin == "boxes":
                points = points_in_boxes(own, rescaler.geometry, 1, generator(0))
                coverage[clip.name] = Coverage.of(points)
            else:
                coverage[clip.name] = Coverage.of(*align(own, rescaler.geometry))
    lengths, coverage = dict(sorted(lengths.items())), dict(sorted(coverage.items()))
    supervision, learns_actions = study.supervision(name), name == study.parts.get("actions")
    return summarise(
        name, Labels.of(clips), lengths, coverage, supervision, study.cuboid_depth, learns_actions
    )
