import struct

import cv2
import numpy as np
import pytest

from gazeact.errors import InputError
from gazeact.video import estimate_length, read_frames


def pictures(grey):
    y, x = np.mgrid[:24, :30]
    images = [np.dstack([2 * x + 30 * i, 4 * y, 200 - y]).astype(np.uint8) for i in range(3)]
    return [image[..., :1] if grey else image for image in images]


def encode(form, version=3, trailer=8, start=None, pad=0):
    grey, raw = form < 200, form in (100, 200)
    images = pictures(grey)
    size = images[0].size + 24 * pad
    data = bytearray(start or (8192 if raw and version >= 5 else 1024))
    struct.pack_into("<I24xI", data, 0, 0xFEED, version)
    fields = (30, 24, 8 if grey else 24, 8, size, form, 3, 0, size + trailer, 20.0)
    struct.pack_into("<9Id", data, 548, *fields)
    for image in images:
        if raw:
            data += np.pad(image.reshape(24, -1), [(0, 0), (0, pad)]).tobytes()
        else:
            jpeg = cv2.imencode(".jpg", image)[1].tobytes()
            data += struct.pack("<I", len(jpeg) + 4) + jpeg
        data += bytes(trailer)
    return data


@pytest.mark.parametrize("form", [100, 102, 200, 201])
@pytest.mark.parametrize(
    "options", [{}, {"trailer": 16}, {"version": 5}, {"version": 5, "start": 8192}, {"pad": 2}]
)
def test_formats(tmp_path, form, options):
    (path := tmp_path / "clip.SEQ").write_bytes(encode(form, **options))
    frames = list(read_frames(path, fps=5))
    assert estimate_length(path) == 3
    assert [frame.time for frame in frames] == [0, 0.05, 0.1]
    for frame, image in zip(frames, pictures(form < 200), strict=True):
        assert frame.image.shape == (24, 30, 3)
        assert np.abs(frame.image.astype(int) - image).mean() <= (0 if form in (100, 200) else 3)


@pytest.mark.parametrize(
    ("form", "place", "value", "reason"),
    [
        (201, 0, 1, "not a Norpix"),
        (201, 548, 2**31, "header is damaged"),
        (201, 548, 31, "JPEG of 31x24"),
        (201, 568, 101, "not supported"),
        (201, 572, 0, "no frames"),
        (201, 572, 10**5, "truncated"),
        (201, 572, 2**32 - 1, "over the limit"),
        (201, 588, 2**32 - 1, "nan frames a second"),
        (201, 1024, 2**32 - 1, "truncated"),
        (100, 556, 16, "not supported"),
        (100, 564, 2**31, "sizes disagree"),
        (100, 572, 10**5, "truncated"),
        (100, 572, 2**32 - 1, "over the limit"),
        (100, 580, 0, "sizes disagree"),
    ],
)
def test_bad_fields_are_refused(tmp_path, form, place, value, reason):
    struct.pack_into("<I", data := encode(form), place, value)
    (path := tmp_path / "bad.seq").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.seq.*{reason}"):
        list(read_frames(path))


@pytest.mark.parametrize(
    ("marker", "offset", "patch"),
    [(b"\xff\xc0", 5, b"\x3e\x80" * 2), (b"\xff\xda", 20, b"\xff\x00" * 12)],
    ids=["huge", "scan"],
)
def test_bad_jpegs_are_refused(tmp_path, marker, offset, patch):
    place = (data := encode(201)).index(marker, 1024) + offset
    data[place : place + len(patch)] = patch
    (path := tmp_path / "bad.seq").write_bytes(data)
    with pytest.raises(InputError, match=r"bad\.seq: frame 0"):
        list(read_frames(path))


@pytest.mark.parametrize("form", [100, 102, 200, 201])
def test_fuzz(tmp_path, form):
    rng, whole, path = np.random.default_rng(form), encode(form), tmp_path / "fuzz.seq"
    for length in [0, 500, *rng.integers(len(whole) - 8, size=20)]:
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"fuzz\.seq"):
            next(read_frames(path))
    for trial in range(150):
        data = np.array(whole, np.uint8)
        low, high = [(548, 592), (1024, 1300), (0, len(data))][trial % 3]
        data[rng.integers(low, high, 2)] = rng.integers(256, size=2)
        data.tofile(path)
        estimate_length(path)
        try:
            assert all(frame.image.shape[2] == 3 for frame in read_frames(path))
        except InputError as error:
            assert path.name in str(error)


def test_real_files(real_data):
    path = real_data / "formats/jpeg_v3.seq"
    frames = list(read_frames(path))
    first = cv2.imdecode(np.fromfile(path, np.uint8, offset=1028), cv2.IMREAD_COLOR)
    assert len(frames) == 30
    assert np.abs(frames[0].image.astype(int) - first).mean() < 1.5
    frames = list(read_frames(real_data / "formats/raw_v5.seq"))
    assert [(f.image.shape, f.duration) for f in frames] == [((32, 36, 3), 0.1)] * 6
