"""Each fault stops the run before any training, and `gazeact check` finds it too."""

import pandas as pd
import pytest
import yaml
from pipeline.tiny import Folder, write_clips

from gazeact.config.study import Config, parse_config, read_overlay


def replace(file, old, new):
    def edit(root):
        (root / file).write_text((root / file).read_text().replace(old, new, 1))

    return edit


def scaled(columns, factor):
    def edit(root):
        gaze = pd.read_csv(root / "fixations.csv", dtype={"clip": str})
        gaze[columns] *= factor
        gaze.to_csv(root / "fixations.csv", index=False)

    return edit


FAULTS = {
    "unreadable video": (lambda root: (root / "v8/1.png").write_text("?"), "v8/1.png"),
    "missing folder": (lambda root: root.rename(root.with_name("gone")), "my data: no such folder"),
    "unknown clip": (replace("fixations.csv", "clip 4", "clip 44"), "fixations.csv"),
    "untrained class": (replace("clips.csv", "test,a", "test,z"), "class 'z'"),
    "unlabelled clip": (replace("clips.csv", "test,a", "test,"), "'clip 6'"),
    "both splits": (replace("clips.csv", "v8,", "v0,"), "both splits"),
    "typo": (replace("../study.yaml", "lambdas", "lamdas"), "latent_svm.lamdas: unknown key"),
    "milliseconds": (scaled(["start", "end"], 1000), "Are they seconds?"),
    "shares": (scaled(["x", "y"], 1 / 80), "must be pixels"),
    "bad box": (replace("boxes.csv", ",16,16", ",x,16"), "boxes.csv, line 2"),
    "no gaze": (lambda root: (root / "fixations.csv").unlink(), "datasets.own.gaze"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault(fresh, fault):
    spoil, message = FAULTS[fault]
    spoil(fresh.path / "my data")
    for command in (["run", "results/tables/table8.csv", "--cores", "2", "-k"], ["check"]):
        result = fresh.gazeact(*command)
        assert result.returncode != 0
        assert message in result.stdout and "Traceback" not in result.stdout
    assert not list(fresh.path.glob("results/logs/train/*/*"))


def test_a_fault_in_one_data_set_holds_back_training_on_another(fresh):
    write_clips(fresh.path / "other")
    (fresh.path / "other/v8/1.png").write_text("?")
    overlay = {
        "datasets": {"other": {"layout": "table", "root": "other"}},
        "use": {"actions": "other", "video_saliency": "own"},
    }
    result = fresh.gazeact("run", "results/tables/table8.csv", "-c2", "-k", overlay=overlay)
    assert "other/v8/1.png" in result.stdout
    assert not list(fresh.path.glob("results/logs/train/*/*"))


def test_saliency_may_not_learn_from_the_test_clips_under_another_name(fresh):
    root = fresh.path / "my data"
    (root / "again").mkdir()
    (root / "again/clips.csv").write_text("clip,path,split\na,../v8,train\nb,../v0,test\n")
    again = {"layout": "table", "root": "my data/again", "gaze": "boxes"}
    overlay = {"datasets": {"again": again}, "use": {"video_saliency": "again"}}
    assert "v8: is a test clip of own" in fresh.gazeact("check", overlay=overlay).stdout


def test_an_unassigned_part_names_its_key(fresh):
    overlay = {"use": {"actions": None, "video_saliency": "own"}}
    result = fresh.gazeact("run", "results/tables/table8.csv", "-n", overlay=overlay)
    assert result.returncode != 0 and "this needs use.actions" in result.stdout


def test_init_writes_the_defaults_as_comments_and_overwrites_nothing(tmp_path):
    assert Folder(tmp_path).gazeact("init", "new").returncode == 0
    study = tmp_path / "new/study.yaml"
    assert parse_config(read_overlay(study)).use.actions == "my_study"
    defaults = study.read_text().partition("# seed:")[2].replace("\n# ", "\n")
    assert Config(**yaml.safe_load("seed:" + defaults)) == Config()
    assert "wave_1.mp4" in Folder(tmp_path / "new").gazeact("check").stdout

    study.write_text("mine")
    assert "exists already" in Folder(tmp_path).gazeact("init", "new").stdout
    assert study.read_text() == "mine"
