from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from gazeact.errors import InputError
from gazeact.video import read_frames, source_files


def write_video(path, stamps=range(30), codec="mpeg4", rate=25, options=None, **settings):
    """Noise whose top left corner is white."""
    rng = np.random.default_rng(0)
    ground = rng.integers(0, 128, (48, 64, 3), np.uint8)
    with av.open(str(path), "w", options=options or {}) as container:
        stream = container.add_stream(codec, rate, width=64, height=48)
        if rotation := settings.pop("rotation", 0):
            stream.set_display_rotation(rotation)
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for stamp in stamps:
            image = np.roll(ground, stamp, axis=1)
            image[:16, :16] = 255
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            frame.pts, frame.time_base = stamp, Fraction(1, rate)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def assert_same_as_opencv(path):
    capture = cv2.VideoCapture(str(path))
    for frame in read_frames(path):
        np.testing.assert_array_equal(frame.image, capture.read()[1])
    assert not capture.read()[0]


@pytest.mark.parametrize("name", ["a.avi", "é 100%d: b.MP4", "c.mkv"])
def test_pixels_equal_opencvs(tmp_path, name):
    assert_same_as_opencv(write_video(tmp_path / name))


@pytest.mark.parametrize("name", ["a.avi", "a.mp4", "a.mkv"])
@pytest.mark.parametrize("codec", ["mpeg4", "libx264"])
def test_reordered_frames_are_evenly_timed(tmp_path, name, codec):
    frames = list(read_frames(write_video(tmp_path / name, codec=codec, max_b_frames=2), fps=3))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(30) / 25)
    assert [frame.duration for frame in frames] == pytest.approx([0.04] * 30)


def test_variable_rate_keeps_true_times(tmp_path):
    frames = list(read_frames(write_video(tmp_path / "a.mp4", [5, 6, 10, 11, 30])))
    assert [frame.time for frame in frames] == pytest.approx([0, 0.04, 0.2, 0.24, 1])
    assert [frame.duration for frame in frames[:-1]] == pytest.approx([0.04, 0.16, 0.04, 0.76])


@pytest.mark.parametrize(("rotation", "aspect"), [(0, 2), (90, 0.5), (180, 2), (-90, 0.5)])
def test_rotated_video_is_upright(tmp_path, rotation, aspect):
    path = write_video(tmp_path / "a.mp4", rotation=rotation, sample_aspect_ratio=Fraction(2))
    assert_same_as_opencv(path)
    first = next(read_frames(path))
    assert first.pixel_aspect == aspect
    assert first.image.shape[:2] == ((64, 48) if rotation % 180 else (48, 64))


@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.8, 0.99])
@pytest.mark.parametrize(
    ("name", "options"),
    [("a.avi", {}), ("a.mkv", {}), ("a.mp4", {}), ("a.mp4", {"movflags": "faststart"})],
)
def test_truncated_video_is_refused(tmp_path, name, options, kept):
    path = write_video(tmp_path / name, options=options)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(InputError, match=name):
        list(read_frames(path))


def test_damaged_video_is_refused(tmp_path):
    path = write_video(tmp_path / "a.mp4")
    data = path.read_bytes()
    path.write_bytes(data[:400] + bytes(200) + data[600:])
    with pytest.raises(InputError, match=r"a\.mp4"):
        list(read_frames(path))


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize("kept", [0, 0.6])
def test_truncated_image_is_refused(tmp_path, name, kept):
    noise = np.random.default_rng(0).integers(0, 255, (64, 64), np.uint8)
    data = cv2.imencode(name, noise)[1]
    data[: int(kept * len(data))].tofile(tmp_path / name)
    with pytest.raises(InputError, match=name):
        list(read_frames(tmp_path / name))


@pytest.mark.parametrize("name", ["absent.avi", "notes.txt", "empty"])
def test_other_things_are_refused(tmp_path, name):
    (tmp_path / "notes.txt").write_text("not a video\n" * 500)
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match=name):
        list(read_frames(tmp_path / name))


def test_folder_is_read_in_natural_order(tmp_path):
    names = ["f1.png", "F2.PNG", "f2a.png", "f10.bmp"]
    for level, name in enumerate(names):
        cv2.imwrite(str(tmp_path / name), np.full((4, 6), level, np.uint8))
    for litter in ("._f1.png", "Thumbs.db"):
        (tmp_path / litter).write_text("litter")
    assert [file.name for file in source_files(tmp_path)] == names
    frames = list(read_frames(tmp_path, fps=2))
    assert [(f.image[0, 0, 2], f.time) for f in frames] == [(0, 0), (1, 0.5), (2, 1), (3, 1.5)]
    assert [f.duration for f in read_frames(tmp_path / "f1.png")] == [0.04]

    cv2.imwrite(str(tmp_path / "f11.png"), np.zeros((5, 6), np.uint8))
    with pytest.raises(InputError, match="frame 4 differs in size"):
        list(read_frames(tmp_path))


def test_real_videos_equal_opencvs(real_data):
    for path in [*real_data.glob("trajectories/*.avi"), *real_data.glob("ucf*/*/Div*/*/*.avi")]:
        assert_same_as_opencv(path)
