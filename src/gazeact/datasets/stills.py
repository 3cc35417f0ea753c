"""What the published sets of still images have in common."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets.records import Clip
from gazeact.errors import InputError
from gazeact.video import IMAGE_SUFFIXES, list_files


def digest(text: str) -> str:
    """SHA-256, in hexadecimal."""
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def read_clips(folder: Path, test_below: str) -> list[Clip]:
    """A clip for each image. Its name alone sets its split, so a subset keeps the split."""
    return [
        Clip(file.stem, file, "test" if digest(file.stem) < test_below else "train")
        for file in list_files(folder, IMAGE_SUFFIXES)
    ]


def recordings(folders: list[Path], name: str, where: Path) -> list[Path]:
    """The file of this name in each subject's folder that has it."""
    if files := [folder / name for folder in folders if (folder / name).is_file()]:
        return files
    raise InputError(f"{where}: no subject's folder holds {name}")


def pooled(marked: np.ndarray, clip: Clip, seconds: float, file: Path) -> pd.DataFrame:
    """A row of gaze for each marked pixel, lasting the whole viewing."""
    if marked.mean() > 0.05:
        raise InputError(f"{file}: {marked.mean():.0%} of the pixels are marked; expected points")
    y, x = np.nonzero(marked)
    times = {"start": 0.0, "end": seconds}
    return pd.DataFrame({"clip": clip.name, "subject": "pooled", **times, "x": x, "y": y})
