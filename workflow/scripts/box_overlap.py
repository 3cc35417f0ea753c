"""How well the inferred boxes cover the annotated actors, over frames and then over clips."""

from pathlib import Path

from gazeact.config.thesis import Intervals
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator
from gazeact.tablestore import read_table


def main(
    boxes: Path, provenance: Provenance, intervals: Intervals, seed: int, outputs: list[Path]
) -> None:
    by_clip = {
        str(method): own.groupby("clip")["iou"].mean().to_frame("mean_iou")
        for method, own in read_table(boxes, "boxes", "inferred").groupby("method", sort=False)
    }
    source = Tabulator("box_overlap", provenance, intervals, seed)
    write_table(source.means(by_clip), source, outputs)
