from fractions import Fraction
from itertools import repeat

import av
import cv2
import numpy as np
import pytest

from gazeact.overlay import BOX_COLOUR, COLOURS, OPACITY, write_overlay
from gazeact.recommended.apply import overlay_path
from gazeact.video import read_frames, read_image

COLD = np.zeros((3, 4), np.float32)
PAINT = (40, 90, 200)


def plain(width, height):
    return np.full((height, width, 3), PAINT, np.uint8)


def video(path, stamps=(0, 40), aspect=1, rotation=0):
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", 25, {"bf": "0"})
        stream.width, stream.height = 64, 48
        stream.codec_context.time_base = Fraction(1, 1000)
        stream.codec_context.sample_aspect_ratio = Fraction(aspect)
        if rotation:
            stream.set_display_rotation(rotation)
        for stamp in stamps:
            frame = av.VideoFrame.from_ndarray(plain(64, 48), "bgr24")
            frame.pts = stamp
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def still(folder, heat=COLD, **options):
    cv2.imwrite(folder / "a.png", plain(121, 81))
    write_overlay(folder / "a.png", folder / "out.png", [heat], **options)
    return read_image(folder / "out.png")


def test_inputs_never_share_an_overlay(tmp_path):
    assert overlay_path(tmp_path, "day/a.avi", still=False) == tmp_path / "day/a.avi.mp4"
    assert overlay_path(tmp_path, "a.png", still=True) == tmp_path / "a.png.png"


def test_the_blend_matches_a_plain_one(tmp_path):
    levels = np.random.default_rng(0).integers(256, size=(81, 121))
    weight = OPACITY[levels, None] / 256
    expected = plain(121, 81) * (1 - weight) + COLOURS[levels] * weight
    np.testing.assert_allclose(still(tmp_path, levels / 255), expected, atol=0.5)


@pytest.mark.parametrize("value", [-1, 0, 0.05, np.nan])
def test_low_values_are_transparent(tmp_path, value):
    assert (still(tmp_path, COLD + value) == PAINT).all()


def test_boxes_are_outlined(tmp_path):
    expected = plain(121, 81)
    expected[20:60, 10:40], expected[21:59, 11:39] = BOX_COLOUR, PAINT
    boxes = np.array([[10, 20, 30, 40], [np.nan] * 4])
    np.testing.assert_array_equal(still(tmp_path, boxes=[boxes]), expected)


def test_accents_are_drawn(tmp_path):
    images = [still(tmp_path, label=label) for label in ("café", "cafè", "long " * 99)]
    assert (images[0] != images[1]).any()
    assert all((image[30:] == PAINT).all() for image in images)


@pytest.mark.parametrize(
    ("width", "height", "count"), [(1, 1, 1), (33, 17, 3), (64, 48, 1), (3840, 2160, 1)]
)
def test_a_folder_of_any_size_becomes_a_video_for_browsers(tmp_path, width, height, count):
    for index in range(count):
        cv2.imwrite(tmp_path / f"{index}.bmp", plain(width, height))
    output = tmp_path / "new: é/a.mp4"
    write_overlay(tmp_path, output, repeat(COLD, count), repeat(np.empty((0, 4)), count), "é")
    with av.open(output) as container:
        stream = container.streams.video[0]
        assert (stream.name, stream.pix_fmt, stream.frames) == ("h264", "yuv420p", count)
        assert (stream.width, stream.height) == (width + width % 2, height + height % 2)
        assert stream.duration * stream.time_base == Fraction(count, 25)
    assert output.read_bytes().index(b"moov") < output.read_bytes().index(b"mdat")


def test_uneven_times_and_colours_are_kept(tmp_path):
    source = video(tmp_path / "a.mp4", (0, 40, 50, 700, 733, 2000))
    write_overlay(source, tmp_path / "out.mp4", [COLD] * 6)
    before, after = list(read_frames(source)), list(read_frames(tmp_path / "out.mp4"))
    assert [f.time for f in after] == pytest.approx([f.time for f in before], abs=1e-4)
    np.testing.assert_allclose(after[-1].image, before[-1].image, atol=5)
    with av.open(tmp_path / "out.mp4") as container:
        end = before[-1].time + before[-1].duration
        assert container.duration / av.time_base == pytest.approx(end, abs=1e-3)


@pytest.mark.parametrize(
    ("aspect", "rotation", "shape", "edge"), [(2, 0, (48, 128), 40), (1, 90, (64, 48), 20)]
)
def test_video_comes_out_upright_with_square_pixels(tmp_path, aspect, rotation, shape, edge):
    source = video(tmp_path / "a.mp4", aspect=aspect, rotation=rotation)
    write_overlay(source, tmp_path / "out.mp4", [COLD] * 2, [np.array([[20, 5, 99, 30]])] * 2)
    frame = next(read_frames(tmp_path / "out.mp4"))
    assert (frame.image.shape[:2], frame.pixel_aspect) == (shape, 1)
    assert frame.image[20].sum(axis=1).argmax() == edge


@pytest.mark.parametrize("count", [1, 3])
def test_a_wrong_number_of_maps_leaves_no_file(tmp_path, count):
    with pytest.raises(ValueError, match="zip"):
        write_overlay(video(tmp_path / "a.mp4"), tmp_path / "out/a.mp4", [COLD] * count)
    assert not list((tmp_path / "out").iterdir())
