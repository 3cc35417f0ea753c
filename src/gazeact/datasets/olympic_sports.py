"""Olympic Sports (Niebles, Chen and Fei-Fei)."""

import re
from collections.abc import Sequence
from pathlib import Path

from gazeact.datasets.files import composed, find_holder, innermost, read_lines, subfolders
from gazeact.datasets.records import Clip, Split
from gazeact.errors import InputError
from gazeact.video import list_files

LISTS = "train_test_split"
SPLITS: tuple[Split, ...] = ("train", "test")
SUFFIXES = (".seq", ".avi", ".mp4", ".mkv", ".mov", ".webm", ".mpg", ".mpeg")  # the best first
MISSPELT = {"diving_platfrom_10m": "diving_platform_10m"}
CLIP_COUNT, CLASS_COUNT = 783, 16


def read_clips(root: Path, fps: float | None) -> list[Clip]:
    """Every clip, with its folder's class. The lists must name exactly these clips."""
    home = find_holder(root, LISTS)
    listed, videos = _read_lists(innermost(home / LISTS)), _find_videos(home)
    if missing := sorted(listed.keys() - videos.keys()):
        raise InputError(
            f"{listed[missing[0]][1]}: lists {missing[0]!r}, which is in no class folder of {home} "
            f"({len(missing)} missing in all)"
        )
    if unlisted := sorted(videos.keys() - listed.keys()):
        raise InputError(
            f"{videos[unlisted[0]]}: is in no list of {home / LISTS} ({len(unlisted)} such in all)"
        )
    clips = []
    for name, path in videos.items():
        split, label = listed[name][0], MISSPELT.get(path.parent.name, path.parent.name)
        # A name is the source video, then two frame numbers. The lists may divide a source.
        source = re.sub(r"_\d+_\d+$", "", name)
        clips.append(Clip(name, path, split, (label,), f"{split}/{source}", fps))
    return clips


def is_complete(clips: Sequence[Clip]) -> bool:
    """Whether there are the published numbers of clips and classes."""
    classes = {label for clip in clips for label in clip.labels}
    return len(clips) == CLIP_COUNT and len(classes) == CLASS_COUNT


def _find_videos(home: Path) -> dict[str, Path]:
    """One file for each clip: the original, if a converted copy lies beside it."""
    videos: dict[str, Path] = {}
    for folder in subfolders(home):
        files = list_files(innermost(folder), SUFFIXES)
        for file in sorted(files, key=lambda file: SUFFIXES.index(file.suffix.lower())):
            if (twin := videos.setdefault(composed(file.stem), file)).parent != file.parent:
                raise InputError(f"{file}: has the same name as {twin}")
    return videos


def _read_lists(folder: Path) -> dict[str, tuple[Split, Path]]:
    """Each clip's split, and the file that says so."""
    listed: dict[str, tuple[Split, Path]] = {}
    for split in SPLITS:
        if not (files := list_files(folder / split, (".txt",))):
            raise InputError(f"{folder / split}: holds no lists named <class>.txt")
        for file in files:
            for line in filter(None, map(str.strip, read_lines(file))):
                entry = Path(composed(line).replace("\\", "/"))
                name = entry.stem if entry.suffix.lower() in SUFFIXES else entry.name
                if (first := listed.setdefault(name, (split, file)))[0] != split:
                    raise InputError(f"{file}: clip {name!r} is in both splits; see {first[1]}")
    return listed
