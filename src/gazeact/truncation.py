"""Whether a video file was cut short, from the lengths of its top-level chunks."""

from pathlib import Path
from typing import Literal

TRUNCATED = "the file is truncated or damaged; copy it again"
MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"uuid", b"sidx")
MATROSKA_ELEMENTS = (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67")  # header, segment


def is_truncated(path: Path) -> bool:
    """Whether an AVI, MP4 or Matroska file ends before its headers say. Decoders let that pass."""
    size, end = path.stat().st_size, 0
    with path.open("rb") as file:
        while end < size and (length := _chunk_length(file.read(16))):
            end += length
            file.seek(min(end, size))
    return end > size


def _chunk_length(head: bytes) -> int:
    """Bytes in the top-level chunk that starts with `head`; 0 if it does not say."""

    def number(start: int, stop: int, order: Literal["big", "little"] = "big") -> int:
        field = head[start:stop]
        return 0 if field.endswith(b"\xff" * 4) else int.from_bytes(field, order)

    if head[:4] == b"RIFF":
        return 8 + number(4, 8, "little")
    if head[4:8] in MP4_BOXES:
        return number(8, 16) if number(0, 4) == 1 else number(0, 4)
    if head[:4] in MATROSKA_ELEMENTS and len(head) > 4:
        width = 9 - head[4].bit_length()
        return 4 + width + number(4, 4 + width) % 2 ** (7 * width)
    return 0
