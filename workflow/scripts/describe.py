"""Extract one kind of descriptor from a batch of clips."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.describe import make_extractor
from gazeact.descriptors.record import keep_all
from gazeact.descriptors.source import Source
from gazeact.descriptors.store import Writer
from gazeact.parallel import Workers
from gazeact.progress import progress
from gazeact.storage import write_hdf5
from gazeact.workflow.batches import members


def main(
    source: Dataset,
    batch: str,
    kind: str,
    options: dict,
    model: Path | list,
    shrink: float,
    settings: dict,
    output: Path,
) -> None:
    extractor = make_extractor(kind, **({"model": model} if model else options))
    with Workers() as workers, write_hdf5(output, "descriptor batch", settings) as file:
        for clip in progress(members(read_clips(source), batch), kind):
            video = Source(clip.path, shrink=shrink)
            group = file.create_group(key(clip.name))
            writer = Writer(group, extractor, workers)
            writer.write(video.describe(extractor, keep_all, workers))
            writer.finish(video.length)
            group.attrs["split"] = clip.split
