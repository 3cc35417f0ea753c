import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.datasets.samples import undo_letterbox
from gazeact.errors import InputError

RECORDING = "samples/003_a_1.avi.txt"


def samples(events="F" * 100, x=lambda i: 640, y=512, clock=lambda i: 2000 * i):
    return "".join(f"{clock(i)} 40 1200 {x(i)} {y} {event}\n" for i, event in enumerate(events))


@pytest.fixture
def gaze_of(tmp_path):
    """Gaze on a 64×32 copy of a 128×64 video, shown 1280×640 with bars of 192 above and below."""
    cv2.imwrite(str(tmp_path / "a.png"), np.zeros((32, 64), np.uint8))
    (tmp_path / "samples").mkdir()
    standard = {
        "clips.csv": "clip,path,split\na_1,a.png,train",
        "geometry.txt": "0.6\n0.47\n0.38\n1280\n1024\n",
        "resolution.txt": "a_10.avi 9 9 25\na_1.avi\t128\t64\t10\n",
        RECORDING: samples(),
    }

    def gaze(files):
        for name, text in (standard | files).items():
            (tmp_path / name).write_text(text)
        spec = Dataset(layout="table", root=tmp_path, gaze=str(tmp_path), fps=10)
        return read.read_gaze(spec, read.read_clips(spec))

    return gaze


@pytest.mark.parametrize("header", ["", "time diameter area x y event\n"])
def test_pursuit_is_followed_frame_by_frame(gaze_of, header):
    gaze = gaze_of({RECORDING: header + samples(x=lambda i: 20 * (i / 2 + 1), y=292)})
    assert gaze[["clip", "subject"]].to_numpy().tolist() == [["a_1", "003"]] * 2
    expected = [[0, 0.1, 13.25, 5], [0.1, 0.2, 38.25, 5]]
    np.testing.assert_allclose(gaze[["start", "end", "x", "y"]], expected)


def test_nothing_is_averaged_across_a_saccade_or_blink(gaze_of):
    events = "F" * 10 + "S" * 10 + "F" * 30 + "B" * 50
    gaze = gaze_of({RECORDING: samples(events, x=lambda i: 1000 if 20 <= i < 50 else 0)})
    np.testing.assert_allclose(gaze[["start", "end", "x"]], [[0.04, 0.1, 50]])


def test_an_empty_recording_is_skipped(gaze_of):
    assert set(gaze_of({"samples/004_a_1.avi.txt": ""})["subject"]) == {"003"}
    assert gaze_of({RECORDING: ""}).empty


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({RECORDING: samples(y=100)}, "only 0% of the gaze lands in the frame"),
        ({RECORDING: samples("1" * 100)}, "event letter F"),
        ({RECORDING: samples(clock=lambda i: 2 * i)}, "expected microseconds"),
        ({RECORDING: samples(clock=lambda i: 2000 * i + 10**9)}, "clocks start at 0"),
        ({RECORDING: "0 1 2 F\n"}, "expected the columns"),
        ({"samples/003_b.avi.txt": ""}, "003_b.avi.txt: clip 'b' is not in the data set"),
        ({"geometry.txt": "1280 1024"}, "expected five numbers"),
        ({"resolution.txt": "b.avi 128 64 10"}, "no width and height for clip 'a_1'"),
        ({"resolution.txt": "a_1.avi 128 64 25"}, "shown at 25 frames a second"),
    ],
)
def test_broken_assumptions_are_named(gaze_of, files, message):
    with pytest.raises(InputError, match=message):
        gaze_of(files)


@settings(derandomize=True)
@given(st.lists(st.integers(1, 4000), min_size=4, max_size=4))
def test_the_video_is_centred_and_touches_two_edges(sizes):
    screen, video = np.reshape(sizes, (2, 2))
    corner, centre = undo_letterbox(np.array([(0, 0), screen / 2]), screen, video)
    assert centre == pytest.approx([0.5, 0.5])
    assert corner.max() == pytest.approx(0, abs=1e-9)
