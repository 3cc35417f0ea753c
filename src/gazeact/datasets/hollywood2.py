"""Hollywood2 (Marszałek, Laptev and Schmid), and any set of clips stored as it is."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gazeact.datasets.files import find_file, read_lines
from gazeact.datasets.records import Clip, Split
from gazeact.errors import InputError

VIDEOS, LISTS = "AVIClips", "ClipSets"
SPLIT_SIZES: dict[Split, int] = {"train": 823, "test": 884}
CLASS_COUNT = 12


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """The clips that the class lists name, each with any number of labels."""
    classes = _find_classes(root / LISTS)
    clips: dict[str, Clip] = {}
    for split in SPLIT_SIZES:
        files = [root / LISTS / f"{label}_{split}.txt" for label in classes]
        lists = [_read_list(file) for file in files]
        for file, listed in zip(files, lists, strict=True):
            if odd := listed.keys() ^ lists[0].keys():
                raise InputError(f"{file}: clip {min(odd)!r} is in only one of this and {files[0]}")
        for name in lists[0]:
            if name in clips:
                raise InputError(f"{files[0]}: clip {name!r} is in both splits")
            if not (path := find_file(root / VIDEOS, f"{name}.avi")):
                raise InputError(
                    f"{root / VIDEOS / name}.avi: no such video, though {files[0]} lists it"
                )
            labels = tuple(c for c, listed in zip(classes, lists, strict=True) if listed[name])
            clips[name] = Clip(name, path, split, labels, fps=fps)
    return list(clips.values())


def is_complete(clips: Sequence[Clip]) -> bool:
    """Whether both splits and the classes have their published sizes."""
    classes = {label for clip in clips for label in clip.labels}
    return Counter(clip.split for clip in clips) == SPLIT_SIZES and len(classes) == CLASS_COUNT


def _find_classes(folder: Path) -> list[str]:
    files = (file for split in SPLIT_SIZES for file in folder.glob(f"[!.]*_{split}.txt"))
    if classes := {file.stem.rpartition("_")[0] for file in files} - {"actions"}:
        return sorted(classes)
    raise InputError(f"{folder}: no files named <class>_train.txt or <class>_test.txt")


def _read_list(file: Path) -> dict[str, bool]:
    """Whether each clip shows the file's class."""
    listed: dict[str, bool] = {}
    for number, line in enumerate(read_lines(file), 1):
        match line.strip().rsplit(maxsplit=1):
            case []:
                continue
            case [name, "1" | "+1" | "-1" as value]:
                if (name := name.removesuffix(".avi")) in listed:
                    raise InputError(f"{file}, line {number}: clip {name!r} is listed twice")
                listed[name] = value != "-1"
            case _:
                raise InputError(f"{file}, line {number}: expected a clip's name, then 1 or -1")
    return listed
