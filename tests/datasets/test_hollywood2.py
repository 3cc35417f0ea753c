from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.datasets.records import Clip
from gazeact.demo.scene import Scene, random_scene
from gazeact.demo.write import write_avi
from gazeact.errors import InputError

LISTS = {
    "Eat_train": "clip_1  1\nclip_2\t-1\n\n",
    "Run_train": "clip_2 -1\r\nclip_1 1\r\n",
    "Eat_test": "clip_10 -1\n",
    "Run_test": "clip_10 1\n",
    "Run_autotrain": "clipauto_1 1\n",
    "actions_train": "anything else\n",
}


@pytest.fixture
def spec(tmp_path):
    """Three clips of 200x120 at 10 frames a second, and an empty gaze folder."""
    for folder in ("AVIClips", "ClipSets", "gaze"):
        (tmp_path / folder).mkdir()
    scene = Scene((200, 120), 3, random_scene("run", 3, np.random.default_rng(0)).actor, [], 0)
    for name in ("clip_1", "clip_2", "clip_10", "clipauto_1"):
        write_avi(tmp_path / "AVIClips" / f"{name}.avi", scene)
    for name, text in LISTS.items():
        (tmp_path / "ClipSets" / f"{name}.txt").write_text(text)
    return Dataset(layout="hollywood2", root=tmp_path, gaze=str(tmp_path / "gaze"))


def record(spec, name, samples, header="# note\ngaze 400 400\ngeometry distance 0.45\n", step=2000):
    rows = "".join(f"{i * step} {sample}\n" for i, sample in enumerate(samples))
    (spec.root / "gaze" / name).write_text(header + rows)


def gaze_of(spec):
    return read.read_gaze(spec, read.read_clips(spec))


def test_clips_have_any_number_of_labels(spec):
    assert [(c.name, c.split, c.labels) for c in read.read_clips(spec)] == [
        ("clip_1", "train", ("Eat", "Run")),
        ("clip_10", "test", ("Run",)),
        ("clip_2", "train", ()),
    ]


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"Run_test": "clip_10 0"}, "Run_test.txt, line 1: expected"),
        ({"Run_test": "clip_10 1\nclip_10 -1"}, "Run_test.txt, line 2: .* twice"),
        ({"Run_train": "clip_1 1"}, "Run_train.txt: clip 'clip_2' is in only one"),
        ({"Eat_test": "clip_1 1", "Run_test": "clip_1 1"}, "Eat_test.txt: .* both splits"),
        ({"Eat_test": "lost 1", "Run_test": "lost 1"}, "lost.avi: no such video"),
        ({"Sit_test": "clip_10 1"}, "Sit_train.txt: cannot be read"),
    ],
)
def test_faulty_lists_are_named(spec, lists, message):
    for name, text in lists.items():
        (spec.root / "ClipSets" / f"{name}.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read.read_clips(spec)


def test_only_the_published_sizes_are_complete(spec):
    splits = ["train"] * 823 + ["test"] * 884
    clips = [Clip(str(i), Path(), split, (str(i % 12),)) for i, split in enumerate(splits)]
    assert read.is_complete_hollywood2(spec, clips)
    assert not read.is_complete_hollywood2(spec, clips[1:])


def test_actions_in_the_eye_gaze(spec):
    (spec.root / "gaze/samples").mkdir()
    (spec.root / "gaze/geometry.txt").write_text("0.6 0.475 0.38 400 400")
    (spec.root / "gaze/resolution.txt").write_text("clip_10.avi 9 9 10\nclip_1.avi 200 120 10")
    record(spec, "samples/004_clip_1.avi.txt", ["1 1 100 140 F"] * 50, header="")
    assert gaze_of(spec).to_numpy().tolist() == [pytest.approx(["clip_1", "004", 0, 0.1, 50, 30])]


def test_coord_files_are_matched_and_unletterboxed(spec):
    record(spec, "AB_clip_1.coord", ["100 140 1"] * 40 + ["0 0 0"] * 60)
    record(spec, "clip_10.avi-CD.coord", ["190 200 1 210 200 1"] * 50 + ["0 0 0 202 200 1"] * 50)
    record(spec, "EF_clip_2.coord", [])
    assert gaze_of(spec).to_numpy().tolist() == [
        pytest.approx(["clip_1", "AB", 0, 0.08, 50, 30]),
        pytest.approx(["clip_10", "CD", 0, 0.1, 100, 60]),
        pytest.approx(["clip_10", "CD", 0.1, 0.2, 101, 60]),
    ]
    assert [f.name for f in read.gaze_files(spec, read.read_clips(spec)[:1])] == ["AB_clip_1.coord"]


def test_coord_is_not_averaged_across_a_saccade(spec):
    record(spec, "AB_clip_1.coord", ["100 200 1"] * 15 + ["300 200 1"] * 35)
    assert gaze_of(spec)["x"].tolist() == [150]


@pytest.mark.parametrize(
    ("name", "sample", "options", "message"),
    [
        ("clip_11", "200 200 1", {}, "holds no clip"),
        ("clip_1", "200 200 1", {"header": ""}, "gaze W H"),
        ("clip_1", "200 200 1", {"step": 2}, "microseconds at"),
        ("clip_1", "200 200 200 200 1 1", {}, "for each eye"),
        ("clip_1", "200 x 1", {}, "for each eye"),
        ("clip_1", "900 200 1", {}, "lands in the frame"),
        ("clip_1", "200 200 0", {}, "are tracked"),
    ],
)
def test_coord_assumptions_are_checked(spec, name, sample, options, message):
    record(spec, f"AB_{name}.coord", [sample] * 50, **options)
    with pytest.raises(InputError, match=message):
        gaze_of(spec)


def test_real_coord_file(spec, real_data):
    (spec.root / "gaze/YFK_clip_1.coord").write_bytes(
        (real_data / "formats/example.coord").read_bytes()
    )
    gaze = gaze_of(spec)
    assert 170 < len(gaze) <= 200  # 20 seconds
    # The clip fills 1200x720 of 1280x720, and the first frame holds one sample.
    assert gaze.loc[0, ["x", "y"]].tolist() == pytest.approx([(768.2 - 40) / 6, 263.2 / 6])


def test_real_tv_interactions(real_data):
    clips = read.read_clips(Dataset(layout="hollywood2", root=real_data / "tv_interactions"))
    assert Counter(clip.split for clip in clips) == {"train": 150, "test": 150}
    labels = Counter("|".join(clip.labels) for clip in clips)
    assert labels == {"": 100, "HandShake": 50, "HighFive": 50, "Hug": 50, "Kiss": 50}
