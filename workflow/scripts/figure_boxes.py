"""The boxes of `lambda_cv` and the annotated ones, on the grid's frames."""

from pathlib import Path

import numpy as np

from gazeact.footage import open_footage
from gazeact.labels import Labels
from gazeact.recognition.localisation import SIDES
from gazeact.reporting.pictures import outline, show, varied
from gazeact.reporting.plots import drawing
from gazeact.tablestore import read_table


def main(
    dataset: str, labels: Path, frames: list[Path], boxes: Path, count: int, output: Path
) -> None:
    test = Labels.load(labels).test
    names = test.clips[varied(test.targets.argmax(axis=1).tolist(), count)]
    inferred = read_table(boxes, "boxes", "inferred").query("method == 'lambda_cv'")
    annotated = read_table(boxes, "boxes", "annotated")
    columns = int(inferred.groupby("clip")["frame"].nunique().max())
    title = f"Inferred (yellow) and annotated (cyan) boxes on {dataset}"
    size = (max(6, 2.2 * columns), 0.3 + 1.6 * len(names))
    with open_footage(frames) as footage, drawing(output, title, size) as figure:
        for name, row in zip(
            names, figure.subplots(len(names), columns, squeeze=False), strict=True
        ):
            clip, own = footage[name], inferred[inferred["clip"] == name]
            scale = np.tile(clip.geometry.scale, 2)
            actors, caption = (
                annotated[annotated["clip"] == name],
                f"{name}: {own['label'].iloc[0]}",
            )
            shown = own["frame"].unique()
            for axes, frame in zip(row, shown, strict=False):
                show(axes, clip.frames[frame], caption * (axes is row[0]))
                for table, colour in ((actors, "cyan"), (own, "yellow")):
                    outline(axes, table[table["frame"] == frame][SIDES].to_numpy() * scale, colour)
            for axes in row[len(shown) :]:
                axes.set_axis_off()
