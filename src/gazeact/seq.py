"""Norpix `.seq` video: a header, then JPEG or raw pictures, each followed by a time stamp."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
import numpy as np

from gazeact.errors import InputError
from gazeact.limits import MAX_VIDEO_PIXELS, check_length, check_size
from gazeact.truncation import TRUNCATED

SUFFIX = ".seq"
MAGIC, JPEG_MAGIC = b"\xed\xfe\0\0", b"\xff\xd8"
HEADER_BYTES, VERSION_5_START = 1024, 8192
RAW_DEPTHS = {100: 8, 200: 24}  # grey and BGR
JPEG_FORMATS = (102, 201)
TRAILERS = (8, 16)
MAX_SIDE = 65535  # the most that a JPEG can have


class Header(NamedTuple):
    """What a file says of its pictures."""

    version: int
    width: int
    height: int
    depth: int  # bits a pixel
    image_bytes: int  # of a raw picture
    format: int
    frames: int
    stride: int  # bytes from one raw picture to the next
    fps: float


def read_header(path: Path) -> Header:
    """A header whose format is supported and whose numbers are plausible."""
    with _open(path) as file:
        data = file.read(HEADER_BYTES)
    if not data.startswith(MAGIC):
        raise InputError(f"{path}: not a Norpix .seq video")
    if len(data) < HEADER_BYTES:
        raise InputError(f"{path}: {TRUNCATED}")
    header = Header(*struct.unpack_from("<28xI516x3I4x3I4xId", data))
    if header.format not in JPEG_FORMATS and RAW_DEPTHS.get(header.format) != header.depth:
        raise InputError(
            f"{path}: format {header.format} at {header.depth} bits a pixel is not supported; "
            "expected JPEG, or raw grey or BGR at 8 bits a channel"
        )
    sides = (header.width, header.height)
    if min(sides) < 1 or max(sides) > MAX_SIDE or not 1e-3 <= header.fps <= 1e6:
        raise InputError(
            f"{path}: the header is damaged ({header.width}x{header.height} pixels "
            f"at {header.fps:g} frames a second)"
        )
    check_size(path, *sides, MAX_VIDEO_PIXELS)
    check_length(path, header.frames, header.frames / header.fps)
    return header


def read_images(path: Path, header: Header) -> Iterator[np.ndarray]:
    """Stream the pictures as BGR. A file that was cut short is refused before the first."""
    read = _read_jpegs if header.format in JPEG_FORMATS else _read_raw
    with _open(path) as file:
        yield from read(file, header, path)


@contextmanager
def _open(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error


def _read_at(file: BinaryIO, start: int, length: int) -> bytes:
    file.seek(start)
    return file.read(length)


def _read_raw(file: BinaryIO, header: Header, path: Path) -> Iterator[np.ndarray]:
    start = VERSION_5_START if header.version >= 5 else HEADER_BYTES
    used = header.width * header.depth // 8
    row, rest = divmod(header.image_bytes, header.height)
    if rest or not used <= row < used + 4 or header.stride < header.image_bytes:  # rows may align
        raise InputError(f"{path}: the header is damaged (its sizes disagree)")
    if start + (header.frames - 1) * header.stride + header.image_bytes > path.stat().st_size:
        raise InputError(f"{path}: {TRUNCATED}")
    for index in range(header.frames):
        data = _read_at(file, start + index * header.stride, header.image_bytes)
        rows = np.frombuffer(data, np.uint8).reshape(header.height, row)[:, :used]
        image = rows.reshape(header.height, header.width, -1)
        yield image.repeat(3 // image.shape[2], axis=2)


def _read_jpegs(file: BinaryIO, header: Header, path: Path) -> Iterator[np.ndarray]:
    # Unlike OpenCV, FFmpeg can refuse a damaged scan, and a huge picture before allocating it.
    decoder = av.CodecContext.create("mjpeg", "r")
    padded = (header.width + 128) * (header.height + 128)
    decoder.options = {"err_detect": "explode", "max_pixels": str(padded)}
    decoder.thread_count = 1
    for index, span in enumerate(_find_jpegs(file, header, path)):
        damaged = f"{path}: frame {index} is not a whole JPEG of {header.width}x{header.height}"
        data = _read_at(file, *span)
        try:
            frames = decoder.decode(av.Packet(data)) if b"\xff\xd9" in data else []
            images = [f.to_ndarray(format="bgr24", interpolation="BICUBIC") for f in frames]
        except (av.FFmpegError, ValueError) as error:
            raise InputError(damaged) from error
        if [image.shape[:2] for image in images] != [(header.height, header.width)]:
            raise InputError(damaged)
        yield np.ascontiguousarray(images[0])


def _find_jpegs(file: BinaryIO, header: Header, path: Path) -> list[tuple[int, int]]:
    """Where each JPEG starts, and its length. The header does not give the trailer's size."""
    size, longest = path.stat().st_size, 2**20 + 8 * header.width * header.height
    places = [HEADER_BYTES, VERSION_5_START] if header.version >= 5 else [HEADER_BYTES]
    spans: list[tuple[int, int]] = []
    for _ in range(header.frames):
        for place in places:
            head = _read_at(file, place, 6)
            length = int.from_bytes(head[:4], "little")  # counts itself
            if head[4:] == JPEG_MAGIC and 6 < length <= min(longest, size - place):
                break
        else:
            raise InputError(f"{path}: {TRUNCATED} (at frame {len(spans)} of {header.frames})")
        spans.append((place + 4, length - 4))
        places = [place + length + trailer for trailer in TRAILERS]
    return spans
