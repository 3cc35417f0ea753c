"""Run the backbone on the key frames of a batch of clips."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.config.networks import Precision
from gazeact.config.recommended import Backbone
from gazeact.datasets.clips import read_clips
from gazeact.parallel import Workers
from gazeact.pretrained.vit import VisionTransformer
from gazeact.progress import progress
from gazeact.recommended.keys import Encoder, write_keys
from gazeact.storage import write_hdf5
from gazeact.video import read_frames
from gazeact.workflow.batches import members


def main(
    source: Dataset,
    batch: str,
    weights: Path,
    backbone: Backbone,
    still: bool,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    encoder = Encoder(VisionTransformer(weights, device, precision), backbone, still)
    with Workers() as workers, write_hdf5(output, "key frames", settings) as file:
        for clip in progress(members(read_clips(source), batch), "encoding"):
            keys = encoder.keys(read_frames(clip.path, clip.fps), workers)
            write_keys(file.create_group(key(clip.name)), keys)
