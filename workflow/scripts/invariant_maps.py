"""Map the structure tensor's invariant S for a batch of clips."""

from pathlib import Path

from gazeact.clipstore import COMPRESSED, key, write_frames
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.source import Source
from gazeact.progress import progress
from gazeact.saliency.invariant import InvariantS
from gazeact.storage import write_hdf5
from gazeact.workflow.batches import members

STRIDE = 4  # the maps are smoother than this


def main(source: Dataset, batch: str, shrink: float, settings: dict, output: Path) -> None:
    with write_hdf5(output, "maps", settings) as file:
        for clip in progress(members(read_clips(source), batch), "invariant S"):
            maps = InvariantS().maps(Source(clip.path, shrink=shrink).frames())
            cells = (each[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE] for each in maps)
            write_frames(file, key(clip.name), cells, **COMPRESSED).attrs["stride"] = STRIDE
