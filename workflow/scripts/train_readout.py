"""Teach a saliency readout with the gaze on a data set's training clips."""

from pathlib import Path

import torch

from gazeact.clipstore import open_clips
from gazeact.config.recommended import Backbone, ReadoutSettings
from gazeact.fingerprints import of_content
from gazeact.footage import open_footage
from gazeact.recommended.files import SALIENCY_MODEL, read_model, write_model
from gazeact.recommended.readout import Readout
from gazeact.recommended.teaching import lessons, teach
from gazeact.seeds import generator


def main(
    dataset: str,
    supervision: str,
    key_frames: list[Path],
    frames: list[Path],
    points: list[Path],
    weights: Path,
    start: list[Path],
    backbone: Backbone,
    still: bool,
    precision: str,
    readout: ReadoutSettings,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    torch.manual_seed(seed)
    with (
        open_clips(key_frames, "key frames") as clips,
        open_footage(frames) as footage,
        open_clips(points, "points") as gaze,
    ):
        taught, earlier = lessons(clips, footage, gaze), []
        widths = (taught[0].clip[name].shape[-1] for name in ("patches", "token"))
        net = Readout(next(widths), next(widths), readout.hidden, readout.dropout)
        for path in start:
            with read_model(path, SALIENCY_MODEL) as (about, parts):
                net.load_state_dict(Readout.of(parts["readout"]).state_dict())
                earlier = about["trained_on"]
        teach(
            net,
            taught,
            readout.continuing if start else readout.training,
            generator(seed, "readout"),
        )
    folder = Path(backbone.name)
    about = {
        "trained_on": [*earlier, {"dataset": dataset, "clips": len(clips), "gaze": supervision}],
        "backbone": dict(backbone) | ({"name": str(folder.resolve())} if folder.is_dir() else {}),
        "backbone_sha256": of_content(weights / "model.safetensors"),
        "still": still,
        "precision": precision,
    }
    write_model(output, SALIENCY_MODEL, settings, about, readout=net.arrays())
