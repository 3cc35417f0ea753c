"""Pool each clip of a batch under every weighting, and map its actor."""

from pathlib import Path

from gazeact.clipstore import key, open_clips
from gazeact.encoding import vocabulary
from gazeact.progress import progress
from gazeact.recommended.actors import Actors
from gazeact.recommended.readout import Readout
from gazeact.recommended.summaries import summarise
from gazeact.storage import write_hdf5


def main(
    key_frames: Path,
    tracks: Path,
    saliency: Path,
    actors: Path,
    fisher: Path,
    frames: int,
    settings: dict,
    output: Path,
) -> None:
    models = Readout.load(saliency), Actors.load(actors), vocabulary.load(fisher)
    with (
        open_clips([key_frames], "key frames") as clips,
        open_clips([tracks], "descriptor batch") as motion,
        write_hdf5(output, "summaries", settings) as file,
    ):
        for name, clip in progress(clips.items(), "pooling"):
            file.create_group(key(name)).update(summarise(clip, motion[name], *models, frames))
