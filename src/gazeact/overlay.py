"""A clip with its heat maps, boxes and label drawn on, as an MP4 for browsers or as a PNG."""

from collections import deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gazeact.jit import kernel
from gazeact.storage import atomic
from gazeact.video import Frame, read_frames

LEVELS = np.arange(256, dtype=np.uint8)
COLOURS = cv2.applyColorMap(LEVELS, cv2.COLORMAP_PLASMA).reshape(256, 3)
OPACITY = np.interp(LEVELS, (25, 150), (0, 165)).astype(np.uint8)  # out of 256
BOX_COLOUR = (80, 255, 80)
FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
TICKS = 90_000  # in a second
X264 = {"preset": "ultrafast", "crf": "23", "g": "50", "colorspace": "smpte170m"}  # OpenCV's YUV


def write_overlay(
    source: Path,
    output: Path,
    maps: Iterable[np.ndarray],
    boxes: Iterable[np.ndarray] | None = None,
    label: str = "",
    fps: float | None = None,
) -> None:
    """Draw on each frame its map, in [0, 1] and of any size, and its (n, 4) x, y, w, h boxes.

    An `output` named `.png` takes a still. Pixels come out square.
    """
    frames = _drawn(read_frames(source, fps), maps, boxes, label)
    with atomic(output) as scratch:
        if output.suffix.lower() == ".png":
            (only,) = frames
            cv2.imencode(".png", only.image)[1].tofile(scratch)
        else:
            _write_mp4(scratch, frames)


def _drawn(
    frames: Iterator[Frame],
    maps: Iterable[np.ndarray],
    boxes: Iterable[np.ndarray] | None,
    label: str,
) -> Iterator[Frame]:
    first = next(frames)
    height, width = first.image.shape[:2]
    size = max(round(width * first.pixel_aspect), 1), height
    scale = np.array([size[0] / width, 1] * 2)
    caption = _caption(label, *size)
    columns = [maps] if boxes is None else [maps, boxes]
    for frame, heat, *found in zip(chain([first], frames), *columns, strict=True):
        image = frame.image if size[0] == width else cv2.resize(frame.image, size)
        _blend(image, cv2.resize(_levels(heat), size), COLOURS, OPACITY)
        if found:
            _draw_boxes(image, np.reshape(found, (-1, 4)) * scale)
        image[: caption.shape[0], : caption.shape[1]] = caption
        yield Frame(image, frame.time, frame.duration, 1.0)


def _levels(heat: np.ndarray) -> np.ndarray:
    return cv2.convertScaleAbs(np.fmax(heat, 0, dtype=np.float32), alpha=255)


@kernel()
def _blend(image: np.ndarray, levels: np.ndarray, colours: np.ndarray, opacity: np.ndarray) -> None:
    for y in range(image.shape[0]):
        for x in range(image.shape[1]):
            level = levels[y, x]
            weight = np.int32(opacity[level])
            if weight:
                for c in range(3):
                    mixed = image[y, x, c] * (256 - weight) + colours[level, c] * weight
                    image[y, x, c] = (mixed + 128) >> 8


def _draw_boxes(image: np.ndarray, boxes: np.ndarray) -> None:
    thickness = max(round(min(image.shape[:2]) / 200), 1)
    for box in np.rint(boxes[np.isfinite(boxes).all(axis=1)]).astype(int):
        cv2.rectangle(image, box.tolist(), BOX_COLOUR, thickness)


def _caption(label: str, width: int, height: int) -> np.ndarray:
    """White text on black, made smaller if that helps it to fit, and cut off if not."""
    if not label:
        return np.empty((0, 0, 3), np.uint8)
    measure = ImageDraw.Draw(Image.new("L", (1, 1)))
    for points in range(max(height // 20, 10), 9, -1):
        font, margin = ImageFont.truetype(FONT, points), points // 3
        *_, right, bottom = measure.textbbox((margin, margin), label, font)
        if right + margin <= width:
            break
    plate = Image.new("RGB", (min(int(right) + margin, width), min(int(bottom) + margin, height)))
    ImageDraw.Draw(plate).text((margin, margin), label, "white", font)
    return np.asarray(plate)


def _write_mp4(path: Path, frames: Iterator[Frame]) -> None:
    first = next(frames)
    with av.open(f"file:{path}", "w", "mp4", options={"movflags": "+faststart"}) as container:
        rate = Fraction(TICKS, _ticks(first.duration))
        stream = container.add_stream("libx264", rate, dict(X264))
        stream.height, stream.width = _even(first.image).shape[:2]
        stream.pix_fmt, stream.thread_count = "yuv420p", 1
        stream.time_base = stream.codec_context.time_base = Fraction(1, TICKS)
        durations: deque[int] = deque()

        def encode(picture: av.VideoFrame | None) -> None:
            for packet in stream.encode(picture):  # in order, as the preset has no B-frames
                packet.duration = durations.popleft()
                container.mux(packet)

        clock = 0
        for frame in chain([first], frames):
            planes = cv2.cvtColor(_even(frame.image), cv2.COLOR_BGR2YUV_I420)
            picture = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), "yuv420p")
            picture.pts, picture.time_base = clock, Fraction(1, TICKS)
            durations.append(_ticks(frame.time + frame.duration - clock / TICKS))
            clock += durations[-1]
            encode(picture)
        encode(None)


def _ticks(seconds: float) -> int:
    return max(round(seconds * TICKS), 1)


def _even(image: np.ndarray) -> np.ndarray:
    """With the last row or column doubled where needed, since 4:2:0 has no odd sizes."""
    rows, columns = image.shape[0] % 2, image.shape[1] % 2
    if rows or columns:
        return cv2.copyMakeBorder(image, 0, rows, 0, columns, cv2.BORDER_REPLICATE)
    return image
