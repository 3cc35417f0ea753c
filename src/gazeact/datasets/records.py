"""What every reader returns: clips, and tables of gaze and boxes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd

from gazeact.video import is_image

Split = Literal["train", "test"]

# Seconds, and pixels of the clip from its top left. Frames count from 0, as decoded.
GAZE_TYPES = {"clip": str, "subject": str, "start": float, "end": float, "x": float, "y": float}
BOX_TYPES = {"clip": str, "frame": int, "x": float, "y": float, "w": float, "h": float}
GAZE_COLUMNS = list(GAZE_TYPES)
BOX_COLUMNS = list(BOX_TYPES)


@dataclass(frozen=True)
class Clip:
    """A video, an image or a folder of frames."""

    name: str
    path: Path
    split: Split
    labels: tuple[str, ...] = ()
    group: str = ""  # clips of one source share a group; by default each clip is its own
    fps: float | None = None  # of a folder of frames

    def __post_init__(self) -> None:
        object.__setattr__(self, "group", self.group or self.name)

    @property
    def is_image(self) -> bool:
        """Whether the clip is a single picture."""
        return is_image(self.path)


def stack(parts: Iterable[pd.DataFrame], types: Mapping[str, type]) -> pd.DataFrame:
    """One table with exactly these columns and types, even when there are no rows."""
    columns = list(types)
    filled = [part[columns] for part in parts if len(part)] or [pd.DataFrame(columns=columns)]
    return pd.concat(filled, ignore_index=True).astype(types)
