"""Map a batch of clips with the recommended saliency model, as `gazeact saliency` does."""

from pathlib import Path

from gazeact.clipstore import COMPRESSED, key, write_frames
from gazeact.config.datasets import Dataset
from gazeact.config.networks import Precision
from gazeact.datasets.clips import read_clips
from gazeact.parallel import Workers
from gazeact.progress import progress
from gazeact.recommended.saliency import SaliencyModel
from gazeact.storage import write_hdf5
from gazeact.video import read_frames
from gazeact.workflow.batches import members


def main(
    source: Dataset,
    batch: str,
    model: Path,
    weights: Path,
    every: int,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    saliency = SaliencyModel.load(model, weights, device, precision)
    with Workers() as workers, write_hdf5(output, "maps", settings) as file:
        for clip in progress(members(read_clips(source), batch), "mapping"):
            maps = saliency.stream(read_frames(clip.path, clip.fps), every, workers)
            write_frames(file, key(clip.name), maps, **COMPRESSED).attrs["stride"] = 0
