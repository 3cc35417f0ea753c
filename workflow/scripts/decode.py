"""Decode a batch of clips at the working scale."""

from pathlib import Path

from gazeact.config.datasets import Dataset
from gazeact.config.thesis import Video
from gazeact.datasets.clips import read_clips
from gazeact.footage import write_footage
from gazeact.progress import progress
from gazeact.storage import write_hdf5
from gazeact.video import read_frames
from gazeact.workflow.batches import members


def main(source: Dataset, batch: str, video: Video, settings: dict, output: Path) -> None:
    with write_hdf5(output, "frames", settings) as file:
        for clip in progress(members(read_clips(source), batch), "decoding"):
            write_footage(file, clip.name, read_frames(clip.path, clip.fps), video.height)
