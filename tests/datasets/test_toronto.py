import shutil

import cv2
import numpy as np
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import gaze_files, has_gaze, published_as, read_gaze
from gazeact.errors import InputError

HOME = "eyetrackingdata/fixdens"
IMAGES = f"{HOME}/Original Image Set"
ROWS = b"1. 300, 150, 0.1, 0.4, 0.3\r\n2. \xff, 1.#J\r\n3. 3, 3, 0.9, 0.5, 0.2\r\n"


def gaze(root):
    spec = Dataset(layout="toronto", root=root)
    assert has_gaze(spec)
    assert all(file.is_file() for file in gaze_files(spec, read_clips(spec)))
    return read_gaze(spec, read_clips(spec))


@pytest.fixture
def root(tmp_path):
    (tmp_path / IMAGES).mkdir(parents=True)
    (tmp_path / "__MACOSX" / IMAGES).mkdir(parents=True)
    cv2.imwrite(str(tmp_path / IMAGES / "2.jpg"), np.zeros((511, 681), np.uint8))
    for subject, data in [("a", ROWS), ("b", b"No fixations!")]:
        (folder := tmp_path / HOME / "Raw" / subject).mkdir(parents=True)
        (folder / "2.fix").write_bytes(data)
    return tmp_path


@pytest.mark.parametrize("level", [".", "eyetrackingdata", HOME, IMAGES])
def test_any_level_is_a_root(root, level):
    assert gaze(root / level).to_numpy().tolist() == [["2", "a", 0.1, 0.4, 199, 99]]


def test_refusals(root):
    (root / HOME / "Raw/b/2.fix").write_text("something else")
    with pytest.raises(InputError, match=r"2\.fix: expected rows"):
        gaze(root)
    shutil.rmtree(root / HOME / "Raw")
    with pytest.raises(InputError, match="holds no gaze"):
        gaze(root)
    (root / HOME / "origfixdata.mat").write_text("damaged")
    with pytest.raises(InputError, match=r"origfixdata\.mat: cannot be read"):
        gaze(root)
    cv2.imwrite(str(root / IMAGES / "2.jpg"), np.zeros((9, 9), np.uint8))
    with pytest.raises(InputError, match="681x511"):
        gaze(root)


def test_the_full_set(root):
    spec = Dataset(layout="toronto", root=root)
    assert published_as(spec, read_clips(spec)) is None
    for number in range(1, 121):
        (root / IMAGES / f"{number}.jpg").touch()
    clips = read_clips(spec)
    assert sum(clip.split == "test" for clip in clips) == 40
    assert published_as(spec, clips) == "toronto"


def test_real_subjects_agree_with_the_pooled_file(tmp_path, real_data):
    def inner(rows):
        rows = rows[rows["x"].between(16, 664) & rows["y"].between(16, 494)]
        return set(zip(rows["clip"], rows["x"], rows["y"], strict=True))

    source = real_data / "formats/toronto"
    for name in (IMAGES, f"{HOME}/origfixdata.mat"):
        (link := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to((source / name).resolve())
    raw, pooled = gaze(source), gaze(tmp_path)
    assert (raw["subject"].nunique(), pooled["subject"].nunique()) == (20, 1)
    assert len(inner(raw)) > 1000
    assert inner(raw) == inner(pooled)
