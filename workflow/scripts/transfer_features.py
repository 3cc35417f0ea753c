"""The pretrained network's last pooling map for some frames of each clip of a batch."""

from pathlib import Path

from gazeact.clipstore import key
from gazeact.config.datasets import Dataset
from gazeact.config.networks import Precision
from gazeact.datasets.clips import read_clips
from gazeact.footage import open_footage
from gazeact.gaze.points import cell_centres
from gazeact.pretrained.vgg import Vgg
from gazeact.progress import progress
from gazeact.storage import write_hdf5
from gazeact.video import read_frames
from gazeact.workflow.batches import members


def main(
    source: Dataset,
    batch: str,
    frames: Path,
    weights: Path,
    count: int,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    net = Vgg(weights / "model.safetensors", device, precision)
    with open_footage([frames]) as footage, write_hdf5(output, "grid", settings) as file:
        for clip in progress(members(read_clips(source), batch), "features"):
            wanted = cell_centres(footage[clip.name].geometry.length, count)
            found = {i: f.image for i, f in enumerate(read_frames(clip.path)) if i in wanted}
            file[key(clip.name)] = net.features([found[index] for index in wanted])
