"""Learn stacked ISA filters from the training clips, without labels."""

from pathlib import Path

from gazeact.config.datasets import Dataset
from gazeact.config.descriptors import IsaTraining
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.isa_training import train_isa
from gazeact.descriptors.source import Source


def main(
    source: Dataset, shrink: float, training: IsaTraining, seed: int, settings: dict, output: Path
) -> None:
    videos = [Source(c.path, shrink=shrink) for c in read_clips(source) if c.split == "train"]
    train_isa([video.frames for video in videos], training, seed).save(output, settings)
