"""Learn what is looked at in a data set's training clips."""

from pathlib import Path

from gazeact.clipstore import open_clips
from gazeact.recommended.actors import Actors
from gazeact.recommended.keys import read_keys
from gazeact.recommended.readout import Readout
from gazeact.storage import write_hdf5


def main(key_frames: list[Path], saliency: Path, settings: dict, output: Path) -> None:
    readout = Readout.load(saliency)
    with open_clips(key_frames, "key frames") as clips:
        every = (key for clip in clips.values() for key in read_keys(clip))
        actors = Actors.fit((key, readout.density(key)) for key in every)
    with write_hdf5(output, "actors", settings) as file:
        file.update(vars(actors))
