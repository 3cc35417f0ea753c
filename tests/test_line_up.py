"""A dot is drawn where and when the gaze is; the aligned points must land on it."""

from fractions import Fraction

import av
import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageOps

from gazeact.footage import Rescaler
from gazeact.gaze.align import align
from gazeact.video import read_frames, typical_frame

DOTS = [(14, 10), (50, 12), (20, 36), (44, 30), (10, 24)]
STEADY = [0, 40, 80, 120, 160]


def picture(dot):
    image = np.zeros((48, 64, 3), np.uint8)
    image[dot[1] - 3 : dot[1] + 3, dot[0] - 3 : dot[0] + 3] = 255
    return image


def write_dots(path, stamps=STEADY, degrees=0, hflip=False, vflip=False, aspect=1):
    """A player turns the stored picture anticlockwise and then mirrors it, so do the reverse."""
    shown = [picture(dot)[:: -1 if vflip else 1, :: -1 if hflip else 1] for dot in DOTS]
    stored = [np.ascontiguousarray(np.rot90(image, -degrees // 90)) for image in shown]
    with av.open(str(path), "w") as container:
        height, width, _ = stored[0].shape
        stream = container.add_stream("libx264", 25, width=width, height=height)
        stream.codec_context.time_base = stream.time_base = Fraction(1, 1000)
        stream.codec_context.sample_aspect_ratio = Fraction(aspect)
        stream.set_display_rotation(degrees, hflip=hflip, vflip=vflip)
        for image, stamp in zip(stored, stamps, strict=True):
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            frame.pts, frame.time_base = stamp, Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def assert_lines_up(path, stamps=STEADY):
    """Each fixation is brief, and ends just before the next frame."""
    rescaler = Rescaler(96)
    images = list(rescaler(read_frames(path)))
    ends = (np.array([*stamps[1:], stamps[-1] + 10]) - stamps[0] - 2) / 1000
    x, y = np.transpose(DOTS[: len(stamps)])
    gaze = pd.DataFrame({"subject": "a", "start": ends - 0.005, "end": ends, "x": x, "y": y})
    points, _ = align(gaze, rescaler.geometry)
    assert points["frame"].tolist() == list(range(len(stamps)))
    for point, image in zip(points, images, strict=True):
        centre = np.argwhere(image[..., 1] > 127).mean(axis=0) + 0.5
        assert centre == pytest.approx([point["y"], point["x"]], abs=1.5)
    return rescaler.geometry


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirror", [{}, {"hflip": True}, {"vflip": True}])
def test_turned_and_mirrored_video(tmp_path, degrees, mirror):
    assert_lines_up(write_dots(tmp_path / "a.mov", degrees=degrees, **mirror))


@pytest.mark.parametrize(("degrees", "width"), [(0, 256), (90, 64)])
def test_pixels_that_are_not_square(tmp_path, degrees, width):
    path = write_dots(tmp_path / "a.mp4", degrees=degrees, aspect=2)
    assert assert_lines_up(path).working == (width, 96)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
@pytest.mark.parametrize("first", [0, 5000])
def test_variable_rate_and_late_start(tmp_path, name, first):
    stamps = [first + stamp for stamp in (0, 700, 733, 750, 1900)]
    assert_lines_up(write_dots(tmp_path / name, stamps), stamps)


def test_clock_that_starts_beyond_the_limit_of_length(tmp_path):
    stamps = [10**8 + stamp for stamp in STEADY]
    assert_lines_up(write_dots(tmp_path / "a.mkv", stamps), stamps)


def test_held_first_frame_does_not_set_the_period(tmp_path):
    path = write_dots(tmp_path / "a.mp4", [0, 1000, 1040, 1080, 1120])
    assert typical_frame(path).duration == pytest.approx(0.04)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(tmp_path, name, orientation):
    image = Image.fromarray(picture(DOTS[0]))
    image.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)  # its inverse
    exif = Image.Exif()
    exif[0x0112] = orientation
    ImageOps.exif_transpose(image).save(tmp_path / name, exif=exif)
    assert_lines_up(tmp_path / name, [0])
