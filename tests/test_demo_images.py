from collections import Counter

import cv2
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.demo.images import write_images


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_images(folder)
    return Dataset(
        layout="table", root=folder / "images", gaze=str(folder / "images/fixations.csv")
    )


def test_observers_mostly_look_at_what_stands_out(spec):
    clips = read.read_clips(spec)
    gaze = read.read_gaze(spec, clips)
    assert Counter(clip.split for clip in clips) == {"train": 45, "test": 15}
    assert set(gaze.groupby("clip")["subject"].nunique()) == {8}

    hits = 0
    for clip in clips:
        grey = cv2.imread(str(clip.path), cv2.IMREAD_GRAYSCALE)
        assert grey.shape == (120, 160)
        conspicuous = cv2.blur(abs(grey - grey.mean()), (9, 9)) > 35
        assert conspicuous.mean() < 0.1
        x, y = gaze.loc[gaze["clip"] == clip.name, ["x", "y"]].to_numpy(int).T
        hits += conspicuous[y, x].sum()
    assert 0.6 < hits / len(gaze) < 0.85


def test_the_files_are_the_same_every_time(spec, tmp_path):
    write_images(tmp_path)
    for path in spec.root.rglob("*.*"):
        assert path.read_bytes() == (tmp_path / path.relative_to(spec.root.parent)).read_bytes()
