"""Give the predicted class's boxes in each clip's pixels, with their overlap with annotations."""

from pathlib import Path

import pandas as pd

from gazeact.config.datasets import Dataset
from gazeact.config.networks import Extent
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import read_boxes
from gazeact.footage import open_footage
from gazeact.gaze.points import cell_centres
from gazeact.labels import Labels
from gazeact.recognition.localisation import overlaps, to_pixels
from gazeact.recognition.predictions import read_predictions
from gazeact.reporting.markup import write_csv
from gazeact.tablestore import write_tables


def main(
    source: Dataset,
    labels: Path,
    frames: list[Path],
    predictions: list[Path],
    grid: Extent,
    settings: dict,
    outputs: list[Path],
) -> None:
    test, parts = Labels.load(labels).test, []
    annotated = read_boxes(source, [clip for clip in read_clips(source) if clip.split == "test"])
    with open_footage(frames) as footage:
        for path in predictions:
            stored = read_predictions(path)
            winners, cells = stored["scores"].argmax(axis=1), stored["boxes"]
            for row, (name, winner) in enumerate(zip(test.clips.tolist(), winners, strict=True)):
                geometry = footage[name].geometry
                evenly = cell_centres(geometry.length, grid[2])
                shown = stored["frames"][row] if "frames" in stored else evenly
                boxes = to_pixels(cells[row, winner], shown, geometry.source, grid)
                boxes["iou"] = overlaps(boxes, annotated[annotated["clip"] == name])
                parts.append(boxes.assign(method=path.stem, clip=name, label=test.classes[winner]))
    inferred = pd.concat(parts)[["method", "clip", "label", "frame", "x", "y", "w", "h", "iou"]]
    write_tables(outputs[0], "boxes", settings, inferred=inferred, annotated=annotated)
    write_csv(inferred, outputs[1])
