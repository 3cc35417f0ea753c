from collections import Counter

import numpy as np
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.demo.films import write_films
from gazeact.demo.write import write_demo
from gazeact.video import read_frames


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    root = tmp_path_factory.mktemp("demo")
    write_demo(root, seed=0)
    return Dataset(layout="ucf_sports", root=root / "ucf_sports", gaze=str(root / "gaze_ucfsa"))


def test_clips_cover_the_real_layout(spec):
    clips = read.read_clips(spec)
    assert list(Counter(clip.labels for clip in clips if clip.split == "train").values()) == [9] * 6
    assert sum(clip.split == "test" for clip in clips) == 23
    assert {clip.path.suffix for clip in clips} == {".avi", ""}
    assert not read.is_complete_ucf_sports(spec, clips)

    lengths = {clip.name: len(list(read_frames(clip.path))) for clip in clips}
    assert [clip.split for clip in clips if lengths[clip.name] < 10] == ["train"]
    assert read.read_boxes(spec, clips).groupby("clip").size().to_dict() == lengths


def test_observers_mostly_watch_the_actor(spec):
    clips = read.read_clips(spec)
    gaze = read.read_gaze(spec, clips)
    gaze["frame"] = np.floor((gaze["start"] + gaze["end"]) / 2 * 10).astype(int)
    pairs = gaze.merge(read.read_boxes(spec, clips), on=["clip", "frame"], suffixes=("", "0"))
    on_actor = pairs.eval("x0 <= x <= x0 + w and y0 <= y <= y0 + h")
    assert (len(pairs), gaze["subject"].nunique()) == (len(gaze), 4)
    assert 0.75 < on_actor.mean() < 0.95


def test_a_seed_fixes_every_byte(spec, tmp_path):
    def contents(root):
        return {f.relative_to(root): f.read_bytes() for f in root.rglob("*") if f.is_file()}

    write_demo(tmp_path, seed=1)
    assert contents(tmp_path) != contents(spec.root.parent)
    write_demo(tmp_path, seed=0)
    assert contents(tmp_path) == contents(spec.root.parent)


def test_films_are_multi_label_and_watched_near_the_centre(tmp_path):
    write_films(tmp_path)
    spec = Dataset(layout="hollywood2", root=tmp_path / "Hollywood2", gaze=str(tmp_path / "gaze"))
    clips = read.read_clips(spec)
    for split in ("train", "test"):
        assert Counter(len(c.labels) for c in clips if c.split == split) == {0: 6, 1: 24, 2: 6}
    frames = sum(len(list(read_frames(clip.path))) for clip in clips)
    gaze = read.read_gaze(spec, clips)
    assert set(gaze.groupby("clip")["subject"].nunique()) == {3}
    assert 0.9 < len(gaze) / (3 * frames) <= 1
    assert 0.8 < gaze["x"].between(45, 150).mean() < 0.98
