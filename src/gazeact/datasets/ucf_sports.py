"""UCF Sports (Rodriguez, Ahmed and Shah, 2008), with the split of Lan, Wang and Mori (2011)."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from gazeact.datasets.files import read_text, subfolders
from gazeact.datasets.records import BOX_COLUMNS, BOX_TYPES, Clip, Split, stack
from gazeact.errors import InputError
from gazeact.video import list_files, source_files

FPS = 10.0


class Folder(NamedTuple):
    """One of the thirteen folders. Its first `test_clips` clips are the test set."""

    label: str
    clips: int
    test_clips: int


FOLDERS = {
    "Diving-Side": Folder("Diving", 14, 4),
    "Golf-Swing-Back": Folder("Golf-Swing", 5, 5),
    "Golf-Swing-Front": Folder("Golf-Swing", 8, 1),
    "Golf-Swing-Side": Folder("Golf-Swing", 5, 0),
    "Kicking-Front": Folder("Kicking", 10, 6),
    "Kicking-Side": Folder("Kicking", 10, 0),
    "Lifting": Folder("Lifting", 6, 2),
    "Riding-Horse": Folder("Riding-Horse", 12, 4),
    "Run-Side": Folder("Running", 13, 4),
    "SkateBoarding-Front": Folder("SkateBoarding", 12, 4),
    "Swing-Bench": Folder("Swing-Bench", 20, 6),
    "Swing-SideAngle": Folder("Swing-Side", 13, 4),
    "Walk-Front": Folder("Walking", 22, 7),
}


def clip_name(folder: str, number: int) -> str:
    """The name that Actions in the Eye also uses, such as `Diving-Side_001`."""
    return f"{folder}_{number:03d}"


def lan_split(folder: str, number: int) -> Split:
    """The side of the split that a clip is on."""
    return "test" if number <= FOLDERS[folder].test_clips else "train"


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """Every clip under `root`, which holds `ucf action/` or is that folder."""
    clips = []
    for folder in subfolders(root / "ucf action" if (root / "ucf action").is_dir() else root):
        for place in subfolders(folder):
            if not place.name.isdecimal():
                continue
            if folder.name not in FOLDERS:
                raise InputError(f"{folder}: not a UCF Sports folder ({', '.join(FOLDERS)})")
            key, labels = (folder.name, int(place.name)), (FOLDERS[folder.name].label,)
            clips.append(
                Clip(clip_name(*key), _footage(place), lan_split(*key), labels, fps=fps or FPS)
            )
    return clips


def is_complete(clips: Sequence[Clip]) -> bool:
    """Whether these are the 150 clips, split as published."""
    published = {
        (clip_name(name, number), lan_split(name, number))
        for name, folder in FOLDERS.items()
        for number in range(1, folder.clips + 1)
    }
    return {(clip.name, clip.split) for clip in clips} == published


def box_files(clips: Sequence[Clip]) -> list[Path]:
    """One file for each frame and actor."""
    return [file for clip in clips for actor in _actors(clip) for file in actor]


def read_boxes(clips: Sequence[Clip]) -> pd.DataFrame:
    """The boxes of `gt/` and `gt2/`."""
    rows = [
        (clip.name, frame, *box)
        for clip in clips
        for frame, file in _boxed_frames(clip)
        for box in _read_box_file(file)
    ]
    return stack([pd.DataFrame(rows, columns=BOX_COLUMNS)], BOX_TYPES)


def _footage(place: Path) -> Path:
    """The JPEGs if there are any, since several AVIs are cut short."""
    if list_files(place, (".jpg", ".jpeg")):
        return place
    videos = list_files(place, (".avi",))
    if len(videos) != 1:
        raise InputError(f"{place}: expected JPEG frames or one AVI, found {len(videos)} AVIs")
    return videos[0]


def _actors(clip: Clip) -> list[list[Path]]:
    place = clip.path if clip.path.is_dir() else clip.path.parent
    return [
        list_files(place / name, (".txt",)) for name in ("gt", "gt2") if (place / name).is_dir()
    ]


def _boxed_frames(clip: Clip) -> Iterator[tuple[int, Path]]:
    """Box files are named after the JPEGs, whose numbers start anywhere and may jump."""
    files = [file for actor in _actors(clip) for file in actor]
    boxed = list(dict.fromkeys(map(_frame_name, files)))
    if clip.path.is_dir():
        names = [file.stem for file in source_files(clip.path)]
        names = boxed if set(names).isdisjoint(boxed) else names
    else:  # the AVIs lack the JPEGs that were added as 70001a, 70001b and so on
        names = [name for name in boxed if name[-1:].isdigit()]
    frames = {name: frame for frame, name in enumerate(names)}
    return ((frames[_frame_name(file)], file) for file in files if _frame_name(file) in frames)


def _frame_name(box_file: Path) -> str:
    return box_file.stem.removesuffix(".tif").removesuffix(".jpg")


def _read_box_file(file: Path) -> Iterator[tuple[float, ...]]:
    """Lines of `x y w h label`. A box without area marks an actor who is out of view."""
    for line in filter(str.strip, read_text(file).splitlines()):
        try:
            x, y, w, h = map(float, line.split()[:4])
        except ValueError as error:
            raise InputError(f"{file}: expected 'x y w h label', found {line!r}") from error
        if not math.isfinite(x + y + w + h):
            raise InputError(f"{file}: expected finite numbers, found {line!r}")
        if w > 0 and h > 0:
            yield x, y, w, h
