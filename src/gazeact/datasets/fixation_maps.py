"""Frames with pooled fixations: `{training,testing}/<clip>/{images,fixation}/*.png`."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.datasets import ucf_sports
from gazeact.datasets.files import subfolders
from gazeact.datasets.records import GAZE_TYPES, Clip, Split, stack
from gazeact.errors import InputError
from gazeact.image import read_image
from gazeact.video import IMAGE_SUFFIXES, list_files, read_frames, source_files

SPLITS: dict[str, Split] = {"training": "train", "testing": "test"}


def recognises(root: Path) -> bool:
    """Whether a folder is in this layout."""
    return any((root / name).is_dir() for name in SPLITS)


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """Every clip. Those of UCF Sports get its names, labels and frame rate."""
    clips = []
    for place in _places(root):
        name, label = _identify(place)
        images, split = place / "images", SPLITS[place.parent.name]
        source_files(images)  # refuses a clip without frames
        if label:
            clips.append(Clip(name, images, split, (label,), fps=fps or ucf_sports.FPS))
        else:
            clips.append(Clip(name, images, split, fps=fps))
    return clips


def gaze_files(root: Path, clips: Sequence[Clip]) -> list[Path]:
    """One map for each frame."""
    maps = _map_folders(root)
    folders = [maps[clip.name] for clip in clips if clip.name in maps]
    return [file for folder in folders for file in list_files(folder, IMAGE_SUFFIXES)]


def read_gaze(root: Path, clips: Sequence[Clip], known: Collection[str]) -> pd.DataFrame:
    """A row for each marked pixel, lasting as long as its frame."""
    maps = _map_folders(root)
    if strangers := sorted(maps.keys() - known):
        raise InputError(f"{maps[strangers[0]]}: clip {strangers[0]!r} is not in the data set")
    recorded = [clip for clip in clips if clip.name in maps]
    return stack((rows for c in recorded for rows in _read_maps(maps[c.name], c)), GAZE_TYPES)


def _places(root: Path) -> list[Path]:
    return [place for name in SPLITS if (root / name).is_dir() for place in subfolders(root / name)]


def _identify(place: Path) -> tuple[str, str | None]:
    """A clip's name and label."""
    match = re.fullmatch(r"(.+)[-_](\d+)", place.name)
    if match and match[1] in ucf_sports.FOLDERS:
        return ucf_sports.clip_name(match[1], int(match[2])), ucf_sports.FOLDERS[match[1]].label
    return place.name, None


def _map_folders(root: Path) -> dict[str, Path]:
    return {_identify(p)[0]: p / "fixation" for p in _places(root) if (p / "fixation").is_dir()}


def _read_maps(folder: Path, clip: Clip) -> Iterator[pd.DataFrame]:
    files = list_files(folder, IMAGE_SUFFIXES)
    images = folder.with_name("images")
    if images.is_dir() and len(files) != (count := len(source_files(images))):
        raise InputError(f"{folder}: {len(files)} fixation maps for {count} images")
    for file, frame in zip(files, read_frames(clip.path, clip.fps), strict=False):
        levels = read_image(file)[..., 0]
        marked = levels > levels.max() / 2
        if marked.mean() > 0.5:
            raise InputError(f"{file}: most pixels are marked; expected bright points on black")
        y, x = ((np.argwhere(marked) + 0.5) * frame.image.shape[:2] / marked.shape - 0.5).T
        times = {"start": frame.time, "end": frame.time + frame.duration}
        yield pd.DataFrame({"clip": clip.name, "subject": "pooled", **times, "x": x, "y": y})
