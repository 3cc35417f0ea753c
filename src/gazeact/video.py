"""Frames of a video, an image or a folder of numbered images, one at a time."""

import heapq
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import av
import cv2
import numpy as np

from gazeact import seq
from gazeact.errors import InputError

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".pgm", ".ppm", ".webp")
DEFAULT_FPS = 25.0
MAX_REORDER = 16  # frames by which a codec may store a picture out of order
MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"uuid", b"sidx")
MATROSKA_ELEMENTS = (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67")  # header, segment


class Frame(NamedTuple):
    """One picture of a clip."""

    image: np.ndarray  # uint8 (H, W, 3), BGR, upright
    time: float  # seconds from the first frame
    duration: float  # seconds
    pixel_aspect: float  # a pixel's width over its height


def read_frames(path: Path, fps: float | None = None) -> Iterator[Frame]:
    """Stream a clip's frames, all of one size. `fps` times images; a video keeps its own clock."""
    files = source_files(path)
    if is_image(files[0]):
        period = 1 / (fps or DEFAULT_FPS)
        frames = (Frame(read_image(f), i * period, period, 1.0) for i, f in enumerate(files))
        yield from _of_one_size(frames, path)
    elif path.suffix.lower() == seq.SUFFIX:
        yield from _of_one_size(_read_seq(path), path)
    else:
        yield from _of_one_size(_read_video(path), path)


def is_image(path: Path) -> bool:
    """Whether a path names one picture, and not a video or a folder of frames."""
    return path.suffix.lower() in IMAGE_SUFFIXES


def estimate_length(path: Path) -> int | None:
    """The frames that a clip claims to have, which is good enough for a progress bar only."""
    if path.is_dir():
        return len(source_files(path))
    if path.suffix.lower() == seq.SUFFIX:
        with suppress(InputError):
            return seq.read_header(path).frames or None
        return None
    with suppress(av.FFmpegError, OSError, IndexError), _open(path) as container:
        return container.streams.video[0].frames or None
    return None


def source_files(path: Path) -> list[Path]:
    """The files that `read_frames` reads, in order."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise InputError(f"{path}: no such file or folder")
    if files := list_files(path, IMAGE_SUFFIXES):
        return files
    raise InputError(f"{path}: the folder holds no images")


def list_files(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """A folder's visible files with one of these suffixes, `2.jpg` before `10.JPG`."""
    try:
        files = [f for f in folder.iterdir() if f.suffix.lower() in suffixes and f.name[0] != "."]
    except OSError as error:
        raise InputError(f"{folder}: cannot be listed ({error.strerror})") from error
    return sorted(files, key=_natural_order)


def read_image(path: Path) -> np.ndarray:
    """A still as upright BGR."""
    try:
        data = np.fromfile(path, np.uint8)
        image = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
    except (OSError, cv2.error) as error:
        raise InputError(f"{path}: cannot be read ({error})") from error
    if image is None:
        raise InputError(f"{path}: not an image, or a damaged one")
    return image


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.lower())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], path.name


def _of_one_size(frames: Iterable[Frame], path: Path) -> Iterator[Frame]:
    shape = None
    for index, frame in enumerate(frames):
        shape = shape or frame.image.shape
        if frame.image.shape != shape:
            raise InputError(f"{path}: frame {index} differs in size from the first")
        yield frame
    if shape is None:
        raise InputError(f"{path}: the video has no frames")


def _read_seq(path: Path) -> Iterator[Frame]:
    header = seq.read_header(path)
    for index, image in enumerate(seq.read_images(path, header)):
        yield Frame(image, index / header.fps, 1 / header.fps, 1.0)


def _open(path: Path) -> av.container.InputContainer:
    local = {"protocol_whitelist": "file"}  # a playlist could otherwise name a URL
    return av.open(f"file:{path}", options=local, metadata_errors="ignore")


def _read_video(path: Path) -> Iterator[Frame]:
    try:
        if _is_truncated(path):
            raise InputError(f"{path}: the file is truncated or damaged; copy it again")
        with _open(path) as container:
            if not container.streams.video or container.format.name == "tty":  # tty: plain text
                raise InputError(f"{path}: holds no video")
            stream = container.streams.video[0]
            aspect = float(stream.sample_aspect_ratio or 1)
            period = 1 / float(stream.guessed_rate or stream.average_rate or DEFAULT_FPS)
            stream.thread_count = 1
            for frame, time, duration in _timed(container.decode(stream), period):
                if frame.is_corrupt:
                    raise InputError(f"{path}: the frame at {time:.2f} s is damaged")
                turns = round(frame.rotation / 90)
                image = np.rot90(frame.to_ndarray(format="bgr24", interpolation="BICUBIC"), turns)
                pixel_aspect = 1 / aspect if turns % 2 else aspect
                yield Frame(np.ascontiguousarray(image), time, duration, pixel_aspect)
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path}: cannot be read as video ({error.strerror})") from error


def _timed(
    frames: Iterator[av.VideoFrame], period: float
) -> Iterator[tuple[av.VideoFrame, float, float]]:
    """Each frame with its time and duration.

    AVI stamps frames in the order stored, not the order shown, so stamps are sorted in a window.
    """
    waiting: deque[av.VideoFrame] = deque()
    stamps: list[float] = []
    stamp, time = -period, 0.0
    while True:
        while len(waiting) <= MAX_REORDER and (frame := next(frames, None)) is not None:
            stamp = stamp + period if frame.pts is None else frame.time
            waiting.append(frame)
            heapq.heappush(stamps, stamp)
        if not waiting:
            return
        start = heapq.heappop(stamps)
        duration = stamps[0] - start if stamps and stamps[0] > start else period
        yield waiting.popleft(), round(time, 9), duration
        time += duration


def _is_truncated(path: Path) -> bool:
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
