"""The clips of any data set. Nothing beyond this package knows a layout."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from gazeact.config.datasets import Dataset
from gazeact.datasets import (
    fixation_maps,
    hollywood2,
    mit1003,
    olympic_sports,
    table,
    toronto,
    ucf_sports,
)
from gazeact.datasets.records import Clip
from gazeact.errors import InputError

LAYOUTS: dict[str, Callable[[Path, float | None], list[Clip]]] = {
    "fixation_maps": fixation_maps.read_clips,
    "hollywood2": hollywood2.read_clips,
    "mit1003": mit1003.read_clips,
    "olympic_sports": olympic_sports.read_clips,
    "table": table.read_clips,
    "toronto": toronto.read_clips,
    "ucf_sports": ucf_sports.read_clips,
}


def read_clips(spec: Dataset) -> list[Clip]:
    """Every clip, sorted by name. Nothing is decoded."""
    if not spec.root.is_dir():
        raise InputError(f"{spec.root}: no such folder")
    clips = sorted(LAYOUTS[spec.layout](spec.root, spec.fps), key=lambda clip: clip.name)
    if not clips:
        raise InputError(f"{spec.root}: holds no clips in the {spec.layout} layout")
    _check_clips(clips, spec.root / table.CLIPS if spec.layout == "table" else spec.root)
    return clips


def _check_clips(clips: Sequence[Clip], where: Path) -> None:
    """Refuse repeated names, and anything that would leak from training into testing."""
    seen: dict[Hashable, Clip] = {}
    for clip in clips:
        if (twin := seen.setdefault(clip.name, clip)) is not clip:
            raise InputError(f"{where}: clip {clip.name!r} is both {twin.path} and {clip.path}")
        for kind, key in (("file", str(clip.path.resolve())), ("group", clip.group)):
            if (other := seen.setdefault((kind, key), clip)).split != clip.split:
                raise InputError(
                    f"{where}: {kind} {key!r} is in both splits, "
                    f"as clips {other.name!r} and {clip.name!r}"
                )
