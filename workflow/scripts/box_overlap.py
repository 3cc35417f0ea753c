"""How well the inferred boxes cover the annotated actors, over frames and then over clips."""

from pathlib import Path

from gazeact.config.thesis import Intervals
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator


def main(
    boxes: Path, provenance: Provenance, intervals: Intervals, seed: int, outputs: list[Path]
) -> None:
    source = Tabulator("box_overlap", provenance, intervals, seed)
    write_table(source.box_overlaps(boxes), source, outputs)
