"""Map every frame of a batch."""

from pathlib import Path

from gazeact.clipstore import COMPRESSED, key, write_frames
from gazeact.config.networks import Precision
from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.progress import progress
from gazeact.sampling import SALIENCY_CLASSES
from gazeact.storage import write_hdf5


def main(
    frames: Path,
    model: Path,
    stride: int,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    classifier = Classifier.load(model, device, precision)
    classes = classifier.net.classes
    kept = 1 if tuple(classes) == SALIENCY_CLASSES else slice(None)
    with open_footage([frames]) as footage, write_hdf5(output, "maps", settings) as file:
        file.attrs["classes"] = classes
        for name, clip in progress(footage.items(), "mapping"):
            maps = (each[..., kept] for each in classifier.everywhere(clip.frames, stride))
            write_frames(file, key(name), maps, **COMPRESSED).attrs["stride"] = stride
