"""Extract the recommended recogniser's trajectories from a batch of clips."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.store import Writer
from gazeact.parallel import Workers
from gazeact.progress import progress
from gazeact.recommended.tracks import EXTRACTOR, Tracks
from gazeact.storage import write_hdf5
from gazeact.video import read_frames
from gazeact.workflow.batches import members


def main(source: Dataset, batch: str, settings: dict, output: Path) -> None:
    with Workers() as workers, write_hdf5(output, "descriptor batch", settings) as file:
        for clip in progress(members(read_clips(source), batch), "tracking"):
            tracks = Tracks(read_frames(clip.path, clip.fps))
            writer = Writer(file.create_group(key(clip.name)), EXTRACTOR, workers)
            writer.write(tracks.stream(workers))
            writer.finish(tracks.source.length)
