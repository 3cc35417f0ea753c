"""Any damage to a file gives a result, or an `InputError` that names the file."""

import io
import random
import re
import struct

import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

from gazeact.datasets import (
    actions_in_the_eye,
    coord,
    hollywood2,
    mit1003,
    olympic_sports,
    toronto,
    ucf_sports,
)
from gazeact.datasets.matlab import read_matlab
from gazeact.datasets.records import Clip
from gazeact.errors import InputError
from gazeact.truncation import is_truncated

ROUNDS = 40
TOKENS = [b"", b"nan", b"inf", b"-inf", b"1e308", b"-1", b"0", b"9" * 400, b'"', b"\0", b"\xff"]
TOKENS += [b"\n", b"#", b"..", b"/", b"1 2", b"True"]


def mutate(data, rng):
    start, stop = sorted(rng.choices(range(len(data) + 1), k=2))
    match rng.randrange(6):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[stop:]
        case 2:
            return data[:stop] + data[start:]
        case 3:
            return data[:start] + rng.randbytes(1) + data[start + 1 :]
    word = rng.choice(list(re.finditer(rb"[^\s,]+", data)))
    return data[: word.start()] + rng.choice(TOKENS) + data[word.end() :]


def matlab():
    trials = np.array([(np.repeat([[9.0, 9], [50, 40]], 200, axis=0),)], [("eyeData", object)])
    savemat(stream := io.BytesIO(), {"a": {"DATA": trials}})
    return bytes(116).replace(b"\0", b"x") + stream.getvalue()[116:]  # without the date


def samples(row):
    return b"".join(row % (4000 * index) for index in range(8))


def gaze_of(reader):
    return lambda root: reader.read_gaze(root, [Clip("a", root / "a.png", "train")], {"a"})


EYE = {
    "samples/1_a.avi.txt": samples(b"%d 3 3 320 240 F\n"),
    "geometry.txt": b"0.6 0.4 0.3 640 480",
    "resolution.txt": b"a.avi 64 48 25",
}
# Each case's reader and files, of which the first is damaged.
CASES = {
    "boxes": (
        lambda root: ucf_sports.read_boxes([Clip("a", root, "train")]),
        {"gt/a.tif.txt": b"1\t2\t30\t40\tdive\n5 6 7 8 dive\n"},
    ),
    "clip sets": (
        lambda root: hollywood2.read_clips(root, None),
        {"ClipSets/Run_train.txt": b"a 1\nb -1\n", "ClipSets/Run_test.txt": b""}
        | {"AVIClips/a.avi": b"", "AVIClips/b.avi": b""},
    ),
    "split lists": (
        lambda root: olympic_sports.read_clips(root, None),
        {"train_test_split/train/run.txt": b"a\nb.seq\n", "train_test_split/test/run.txt": b""}
        | {"run/a.seq": b"", "run/b.seq": b""},
    ),
    "coord": (gaze_of(coord), {"s_a.coord": b"gaze 640 480\n" + samples(b"%d 320 240 1\n")}),
    **{name: (gaze_of(actions_in_the_eye), {name: data} | EYE) for name, data in EYE.items()},
    "fix": (
        lambda root: toronto._read_fix(root / "1.fix", Clip("1", root, "train")),
        {"1.fix": b"1. 300, 150, 0.1, 0.4, 0.3\r\n2. 30, 15, 0.5, 0.9, 0.4\r\n"},
    ),
    "mat": (gaze_of(mit1003), {"DATA/s/a.mat": matlab(), "ALLSTIMULI/a.png": b""}),
}


@pytest.mark.filterwarnings("ignore:We do not support byte ordering")
@pytest.mark.parametrize("case", CASES)
def test_damaged_file(tmp_path, case):
    read, files = CASES[case]
    Image.new("L", (64, 48)).save(tmp_path / "a.png")
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert len(read(tmp_path))
    (name, data), rng = next(iter(files.items())), random.Random(0)
    for _ in range(ROUNDS):
        (tmp_path / name).write_bytes(damaged := mutate(data, rng))
        try:
            read(tmp_path)
        except InputError as error:
            message = str(error)  # of a fault between files, it names the folder and the clip
            assert str(tmp_path) in message, damaged


def test_box_that_is_not_finite(tmp_path):
    (tmp_path / "gt").mkdir()
    (tmp_path / "gt/1.txt").write_text("nan 2 inf 4 dive")
    with pytest.raises(InputError, match=r"1\.txt.*finite"):
        ucf_sports.read_boxes([Clip("a", tmp_path / "a.avi", "train")])


@pytest.mark.parametrize("kind", [0, 14, 169])
def test_matlab_tag_that_would_crash_scipy(tmp_path, kind):
    tag = struct.pack("<2I", 9, 400 * 2 * 8)
    (tmp_path / "a.mat").write_bytes(matlab().replace(tag, bytes([kind]) + tag[1:]))
    with pytest.raises(InputError, match=r"a\.mat.*damaged"):
        read_matlab(tmp_path / "a.mat")


@pytest.mark.parametrize(
    "data",
    [
        b"RIFF\x0c\0\0\0AVI LIST\0\0\0\0",
        b"\0\0\0\x0cftypisom\0\0\0\x01mdat\0\0\0\0\0\0\0\x12..",
        b"\x1a\x45\xdf\xa3\x82..\x18\x53\x80\x67\x01\0\0\0\0\0\0\x02..",
    ],
)
def test_damaged_container(tmp_path, data):
    path, rng = tmp_path / "a", random.Random(0)
    path.write_bytes(data)
    assert not is_truncated(path)
    for _ in range(5 * ROUNDS):
        path.write_bytes(mutate(data, rng))
        assert is_truncated(path) in (True, False)
