"""Clips shared out into jobs, so that adding a clip disturbs one job alone.

A batch is named `b` plus some bits, and holds the clips whose hashed names begin with those bits.
"""

import hashlib
from collections.abc import Sequence

from gazeact.datasets.records import Clip

CLIPS_PER_BATCH = 32


def members(clips: Sequence[Clip], batch: str) -> list[Clip]:
    """The clips of one batch."""
    return [clip for clip in clips if _address(clip.name).startswith(batch)]


def split(clips: Sequence[Clip], batch: str = "b") -> dict[str, list[Clip]]:
    """Halve batches until none is too large."""
    if len(clips) <= CLIPS_PER_BATCH:
        return {batch: list(clips)} if clips else {}
    low, high = (split(members(clips, batch + bit), batch + bit) for bit in "01")
    return low | high


def _address(name: str) -> str:
    return f"b{int.from_bytes(hashlib.sha256(name.encode()).digest()):0256b}"
