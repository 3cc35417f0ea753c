import cv2
import numpy as np
import pandas as pd
import pytest

from gazeact import inspection
from gazeact.config.study import parse_config
from gazeact.datasets import read
from gazeact.errors import InputError
from gazeact.study import Study

HEADER = "clip,subject,start,end,x,y\n"
SCREEN = {"coordinates": "screen", "screen": [200, 200]}


@pytest.fixture
def study(tmp_path):
    """Two clips of 80 x 40 pixels that last a second, or two images."""
    for name in "ab":
        (tmp_path / f"{name}.mp4").mkdir()
        for frame in range(10):
            cv2.imwrite(str(tmp_path / f"{name}.mp4/{frame}.png"), np.zeros((40, 80), np.uint8))

    def write(text, export, images=False):
        inner = "/0.png" * images
        rows = f"a,a.mp4{inner},train,c\nb,b.mp4{inner},test,c"
        (tmp_path / "clips.csv").write_text(f"clip,path,split,label\n{rows}")
        (tmp_path / "fixations.csv").write_text(text)
        own = {"layout": "table", "root": tmp_path, "fps": 10, "export": export}
        use = {"image_saliency" if images else "video_saliency": "own"}
        return Study(parse_config({"datasets": {"own": own}, "use": use}), results=tmp_path)

    return write


def rows_of(study):
    gaze = read.read_gaze(study.dataset("own"), study.clips("own"))
    return gaze.dropna().round(6).to_numpy().tolist()


def check(study):
    return inspection.inspect(study, ["own"], study.dataset("own").root / "cache", 1)


@pytest.mark.parametrize(
    ("position", "export"),
    [
        ("20,10", {}),
        ("20,30", {"origin": "bottom_left"}),
        ("-20,10", {"origin": "centre"}),
        ("0.25,0.25", {"coordinates": "normalised"}),
        ("0.25,0.75", {"coordinates": "normalised", "origin": "bottom_left"}),
        ("-0.5,0.5", {"coordinates": "normalised", "origin": "centre"}),
        ("0.25,0.375", SCREEN | {"coordinates": "normalised"}),
        ("50,75", SCREEN),
        ("-50,25", SCREEN | {"origin": "centre"}),
        ("50,50", SCREEN | {"fit": "stretch"}),
        ("80,90", SCREEN | {"fit": "native"}),
    ],
)
def test_positions(study, position, export):
    assert rows_of(study(f"{HEADER}a.mp4,1,0,1,{position}", export)) == [["a", "1", 0, 1, 20, 10]]


@pytest.mark.parametrize(
    ("headings", "times", "export"),
    [
        ("start,end", "0,250", {"time": "ms"}),
        ("start,end", "7000000,7250000", {"time": "us", "clock": "first_row"}),
        ("start,Len [ms]", "0,250", {"columns": {"duration": "len [ms]"}, "duration": "ms"}),
        ("start,end,shown", "9,9.25,9", {"columns": {"onset": "shown"}}),
    ],
)
def test_times(study, headings, times, export):
    text = f"clip,subject,x,y,{headings}\na,1,20,10,{times}"
    assert rows_of(study(text, export)) == [["a", "1", 0, 0.25, 20, 10]]


def test_lost_gaze_is_dropped_and_counted(study):
    rows = [f"a,1,0,1,{at}" for at in (",", ".,.", "NaN,3", "-1.0,-1", "blink,", "0,9.5")]
    text = HEADER + "\n".join([*rows, "a,2,.,.,.,.", ",1,0,1,2,3", "intro,1,0,1,2,3"])
    own = study(text, {"lost": [-1, "Blink"], "ignore": "intro"})
    assert rows_of(own) == [["a", "1", 0, 1, 0, 9.5]]
    assert "besides 6 rows of lost gaze" in check(own)


def test_samples_become_a_row_for_each_frame(study):
    samples = [("Saccade", 70)] * 2 + [("Fixation", 20)] * 3 + [("Fixation", 30), ("", "")]
    text = "Media\tsubject\tStamp\tKind\tx\ty\n" + "".join(
        f"a\t{subject}\t{zero + 20 * index}\t{kind}\t{x}\t10\n"
        for subject, zero in [("01", 5000), ("1", 90000)]
        for index, (kind, x) in enumerate(samples)
    )
    export = {"columns": {"clip": "Media", "time": "Stamp", "event": "Kind"}, "clock": "first_row"}
    assert rows_of(study(text, export | {"time": "ms"})) == [
        ["a", subject, *row]
        for subject in ("01", "1")
        for row in ([0.04, 0.1, 20, 10], [0.1, 0.12, 30, 10])
    ]
    for unit in ("s", "us"):
        with pytest.raises(InputError, match=r"set export\.time: ms"):
            rows_of(study(text, export | {"time": unit}))
    with pytest.raises(InputError, match=r"set export\.fixation"):
        rows_of(study(text, export | {"time": "ms", "fixation": "F"}))


def gaze(change=""):
    rng, start = np.random.default_rng(0), np.arange(300) % 5 / 5
    x, y = rng.normal([40, 20], [10, 5], (300, 2)).T
    rows = {"clip": ["a", "b"] * 150, "subject": 1, "start": start, "end": start + 0.2}
    rows = pd.DataFrame(rows | {"x": x, "y": y})
    return (rows.eval(change.replace(";", "\n")) if change else rows).to_csv(index=False)


@pytest.mark.parametrize(
    ("change", "export", "message"),
    [
        ("start = start * 1000; end = end * 1000", None, r"Are they seconds\?.*time: ms"),
        ("end = 200", {"columns": {"duration": "end"}}, "duration: ms"),
        ("", {"time": "ms"}, "seconds are read as milliseconds"),
        ("start = start + 60; end = end + 60", None, "clock: first_row"),
        ("x = x / 80; y = y / 40", None, "coordinates: normalised"),
        ("x = x / 80; y = y / 40", SCREEN, "coordinates: normalised"),
        ("", {"coordinates": "normalised"}, "Are they pixels"),
        ("x = x * 3; y = y * 3", None, "coordinates: screen"),
        ("x = x * 1.6; y = y * 1.6", None, "lower right.*coordinates: screen"),
        ("", SCREEN, "coordinates: pixels"),
        ("", SCREEN | {"screen": [160, 80]}, "upper left.*coordinates: pixels"),
        ("x = x - 40; y = y - 20", None, "origin: centre"),
        ("x = x * (start > 0); y = y * (start > 0)", {}, r"lost: \[0\]"),
    ],
)
def test_an_implausible_reading_names_its_cause(study, change, export, message):
    with pytest.raises(InputError, match=message):
        check(study(gaze(change), export))


def test_the_times_of_images_are_not_judged(study):
    text = gaze("start = start * 1000; end = end * 1000")
    assert "300 fixations" in check(study(text, None, images=True))


def test_new_gaze_is_checked_without_decoding_again(study, monkeypatch):
    assert "300 fixations" in check(study(gaze(), None))
    monkeypatch.delattr(inspection, "read_frames")
    assert "301 fixations" in check(study(gaze() + "a,1,0,1,5,5", None))
    with pytest.raises(InputError, match="clip 'z' is not in the data set"):
        check(study(gaze() + "z,1,0,1,5,5", None))
