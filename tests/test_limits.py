import struct

import numpy as np
import pytest
from PIL import Image
from test_line_up import write_dots

from gazeact import limits
from gazeact.errors import InputError
from gazeact.video import read_frames

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64), np.uint8))


def test_what_people_bring_is_allowed(tmp_path):
    limits.check_size(tmp_path, 8192, 4320, limits.MAX_VIDEO_PIXELS)
    limits.check_size(tmp_path, 16320, 12240, limits.MAX_IMAGE_PIXELS)
    limits.check_length(tmp_path, 3_000_000, 12 * 3600)


def test_huge_image_is_refused_by_its_header(tmp_path):
    NOISE.save(path := tmp_path / "a.jpg")
    sides = struct.pack(">2H", 64, 64)
    path.write_bytes(path.read_bytes().replace(sides, struct.pack(">2H", 30000, 30000), 1))
    with pytest.raises(InputError, match=r"a\.jpg: 30000x30000 .* 250 megapixels"):
        next(read_frames(path))


def test_slivers_are_refused(tmp_path):
    Image.new("L", (4000, 2)).save(tmp_path / "a.png")
    for path in (tmp_path / "a.png", write_dots(tmp_path / "a.mp4", aspect=40)):
        with pytest.raises(InputError, match=f"{path.name}.*32 to 1"):
            next(read_frames(path))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
@pytest.mark.parametrize("last", [10**7, 10**8])
def test_absurd_time_stamp_is_refused(tmp_path, name, last):
    with pytest.raises(InputError, match=f"{name}.*limit of (1 hour|24 hours)"):
        list(read_frames(write_dots(tmp_path / name, [0, 40, 80, 120, last])))


@pytest.mark.parametrize(("name", "read"), [("a.mp4", next), ("a.ts", list)])
@pytest.mark.parametrize("limit", ["MAX_FRAMES", "MAX_VIDEO_PIXELS"])
def test_video_is_refused_by_header_or_while_read(tmp_path, monkeypatch, name, read, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match=f"{name}.*over the limit"):
        read(read_frames(write_dots(tmp_path / name)))


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize("padded", [False, True])
def test_half_an_image_is_refused(tmp_path, name, padded):
    NOISE.save(path := tmp_path / name, comment=b"\xff\xd9")  # as a thumbnail would end
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2].ljust(len(data) * padded, b"\0"))
    with pytest.raises(InputError, match=f"{name}.*truncated"):
        next(read_frames(path))
