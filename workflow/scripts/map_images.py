"""Map every pixel of a batch of images."""

from pathlib import Path

from gazeact.clipstore import COMPRESSED, key, write_frames
from gazeact.config.networks import Precision
from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.progress import progress
from gazeact.storage import write_hdf5
from gazeact.tica.model import TicaSaliency


def main(
    frames: Path, model: Path, device: str, precision: Precision, settings: dict, output: Path
) -> None:
    is_tica = model.suffix == ".h5"
    saliency = TicaSaliency.load(model) if is_tica else Classifier.load(model, device, precision)
    with open_footage([frames]) as images, write_hdf5(output, "maps", settings) as file:
        for name, image in progress(images.items(), "mapping", "image"):
            stored = write_frames(file, key(name), saliency.maps(image.frames), **COMPRESSED)
            stored.attrs["stride"] = 1
