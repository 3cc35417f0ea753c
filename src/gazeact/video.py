"""Frames of a video, an image or a folder of numbered images, one at a time."""

import heapq
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from gazeact import limits, seq
from gazeact.errors import InputError
from gazeact.image import read_image
from gazeact.orientation import Orientation
from gazeact.truncation import TRUNCATED, is_truncated

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".pgm", ".ppm", ".webp")
DEFAULT_FPS = 25.0
MAX_REORDER = 16  # frames by which a codec may store a picture out of order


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
        limits.check_length(path, len(files), len(files) * period)
        frames = (Frame(read_image(f), i * period, period, 1.0) for i, f in enumerate(files))
        yield from _checked(frames, path)
    elif path.suffix.lower() == seq.SUFFIX:
        yield from _checked(_read_seq(path), path)
    else:
        yield from _checked(_read_video(path), path)


def typical_frame(path: Path, fps: float | None = None) -> Frame:
    """The first frame with the opening frames' usual duration, since a recorder may hold it."""
    frames = read_frames(path, fps)
    first = next(frames)
    durations = sorted([first.duration, *(frame.duration for frame in islice(frames, 8))])
    return first._replace(duration=durations[(len(durations) - 1) // 2])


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


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.lower())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], path.name


def _checked(frames: Iterable[Frame], path: Path) -> Iterator[Frame]:
    shape = None
    for index, frame in enumerate(frames):
        shape = shape or frame.image.shape
        if frame.image.shape != shape:
            raise InputError(f"{path}: frame {index} differs in size from the first")
        limits.check_duration(path, index, frame.duration)
        limits.check_length(path, index + 1, frame.time + frame.duration)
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
        if is_truncated(path):
            raise InputError(f"{path}: {TRUNCATED}")
        with _open(path) as container:
            if not container.streams.video or container.format.name == "tty":  # tty: plain text
                raise InputError(f"{path}: holds no video")
            stream = container.streams.video[0]
            aspect = float(stream.sample_aspect_ratio or 1)
            period = 1 / float(stream.guessed_rate or stream.average_rate or DEFAULT_FPS)
            limits.check_length(path, *_claimed_length(container, stream))
            turn = None
            for frame, time, duration in _timed(_decode(path, container, aspect), period):
                if frame.is_corrupt:
                    raise InputError(f"{path}: the frame at {time:.2f} s is damaged")
                turn = turn or Orientation.of(frame)
                image = turn.upright(frame.to_ndarray(format="bgr24", interpolation="BICUBIC"))
                yield Frame(image, time, duration, 1 / aspect if turn.transposed else aspect)
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path}: cannot be read as video ({error.strerror})") from error


def _claimed_length(
    container: av.container.InputContainer, stream: av.VideoStream
) -> tuple[int, float]:
    """The frames and seconds that the header promises, or 0."""
    if stream.frames > (container.size or 0):  # the placeholder of an AVI written to a pipe
        return 0, 0
    if stream.duration and stream.time_base:
        return stream.frames, float(stream.duration * stream.time_base)
    # Matroska gives the time of its end, and its clock need not start at 0.
    return stream.frames, ((container.duration or 0) - (container.start_time or 0)) / av.time_base


def _decode(
    path: Path, container: av.container.InputContainer, aspect: float
) -> Iterator[av.VideoFrame]:
    """The frames as stored. Their size is checked in the header, and again as they come."""
    stream = container.streams.video[0]
    if stream.codec_context is None:
        raise InputError(f"{path}: cannot be read as video (its codec is unknown)")
    stream.thread_count = 1
    limits.check_size(path, stream.width, stream.height, limits.MAX_VIDEO_PIXELS, aspect)
    for frame in container.decode(stream):
        limits.check_size(path, frame.width, frame.height, limits.MAX_VIDEO_PIXELS, aspect)
        yield frame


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
