"""Clips shared out into jobs, so that adding a clip disturbs one job alone.

A batch is named by a split and some bits, such as `train01`. It holds the clips of that split whose
hashed names begin with those bits.
"""

import hashlib
from collections.abc import Sequence

from gazeact.datasets.records import Clip

CLIPS_PER_BATCH, IMAGES_PER_BATCH = 32, 256
SPLITS = ("train", "test")


def members(clips: Sequence[Clip], batch: str) -> list[Clip]:
    """The clips of one batch."""
    return [clip for clip in clips if _address(clip).startswith(batch)]


def split(clips: Sequence[Clip], names: Sequence[str] = SPLITS) -> dict[str, list[Clip]]:
    """Halve batches until none is too large."""
    batches: dict[str, list[Clip]] = {}
    for name in names:
        own = members(clips, name)
        if len(own) > (IMAGES_PER_BATCH if all(c.is_image for c in own) else CLIPS_PER_BATCH):
            batches |= split(own, [f"{name}0", f"{name}1"])
        elif own:
            batches[name] = own
    return batches


def _address(clip: Clip) -> str:
    hashed = hashlib.sha256(clip.name.encode(errors="surrogateescape")).digest()
    return f"{clip.split}{int.from_bytes(hashed):0256b}"
