import cv2
import numpy as np
import pytest
from scipy.io import savemat

from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import gaze_files, has_gaze, published_as, read_gaze
from gazeact.errors import InputError

TARGETS = np.array([[200.0, 150], [50, 60], [320, 240], [100, 200]])
TRACK = np.repeat(TARGETS + 1, 180, axis=0)


def made(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return str(path)


def write_track(folder, points):
    trials = np.array([(points,), (np.zeros((1, 2)),)], [("eyeData", object)])
    savemat(made(folder / "i1.mat"), {"i1": {"DATA": trials}})


def gaze(root):
    spec = Dataset(layout="mit1003", root=root)
    assert has_gaze(spec)
    assert all(file.is_file() for file in gaze_files(spec, read_clips(spec)))
    return read_gaze(spec, read_clips(spec))


@pytest.fixture
def root(tmp_path):
    for folder in ("ALLSTIMULI/ALLSTIMULI", "ALLSTIMULI/__MACOSX/ALLSTIMULI", "ALLSTIMULI/.svn"):
        cv2.imwrite(made(tmp_path / folder / "i1.jpeg"), np.zeros((300, 400), np.uint8))
    return tmp_path


@pytest.mark.parametrize("level", [".", "ALLSTIMULI", "ALLSTIMULI/ALLSTIMULI"])
def test_fixations_from_noisy_samples(root, level):
    points = TRACK + np.random.default_rng(0).normal(0, 4, TRACK.shape)
    points[350:375] = -500
    for subject, track in [("a", points), ("b", TRACK), ("c", np.empty((0, 0))), (".svn", TRACK)]:
        write_track(root / "DATA/DATA" / subject, track)
    rows = gaze(root / level)
    assert rows["subject"].tolist() == ["a"] * 3 + ["b"] * 3
    assert rows[["x", "y"]][3:].to_numpy().tolist() == TARGETS[1:].tolist()
    np.testing.assert_allclose(rows[["x", "y"]][:3], TARGETS[1:], atol=1.5)
    np.testing.assert_allclose(rows["start"], [0.75, 1.5, 2.25] * 2, atol=0.07)


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        (TRACK + 500, "lands in the frame"),
        (-TRACK, "slow enough"),
        (TRACK[::4], "240 Hz"),
        (TRACK.T, "expected one structure"),
        ("text", "expected one structure"),
    ],
)
def test_wrong_assumptions_are_refused(root, points, reason):
    write_track(root / "DATA/a", points)
    with pytest.raises(InputError, match=rf"i1\.mat.*{reason}"):
        gaze(root)


def test_pooled_maps(root):
    with pytest.raises(InputError, match="no such map"):
        gaze(root)
    image, file = np.zeros((300, 400), np.uint8), made(root / "ALLFIXATIONMAPS/i1_fixPts.jpg")
    image[60, 50] = image[240, 320] = 255
    cv2.imwrite(file, image, [cv2.IMWRITE_JPEG_QUALITY, 75])
    rows = gaze(root)[["subject", "x", "y"]]
    assert rows.to_numpy().tolist() == [["pooled", 50, 60], ["pooled", 320, 240]]
    for wrong, reason in [
        (~image, "expected points"),
        (image[1:], "size"),
        (0 * image, "no pixel"),
    ]:
        cv2.imwrite(file, wrong)
        with pytest.raises(InputError, match=reason):
            gaze(root)


def test_real_names(tmp_path, real_data):
    table = Dataset(layout="table", root=real_data / "mit1003")
    assert published_as(table, read_clips(table)) == "mit1003"
    (tmp_path / "ALLSTIMULI").symlink_to((table.root / "images").resolve())
    clips = read_clips(spec := Dataset(layout="mit1003", root=tmp_path))
    assert sum(clip.split == "test" for clip in clips) == 100
    assert published_as(spec, clips) == "mit1003"
    assert published_as(spec, clips[1:]) is None
