"""Awkward names stay as they are wherever they are stored or shown."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image

from gazeact.clipstore import key, open_clips
from gazeact.commands import check
from gazeact.datasets import coord, hollywood2, olympic_sports
from gazeact.datasets.records import Clip
from gazeact.errors import InputError
from gazeact.labels import Labels
from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.storage import write_hdf5

NAMES = [
    *("a b", 'it\'s "q"', "\xe9", "e\u0301", "007", "7", "=1+1", r"$\x$", "50%", "%2E", "{a}"),
    *("a/b", "/", ".", "..", "a\\b", "\U0001f600", "*a--b"),
]


def test_hdf5_keys(tmp_path):
    names = [*NAMES, "caf\udce9"]  # from a file whose name is not UTF-8
    with write_hdf5(tmp_path / "a.h5", "points", {}) as file:
        for index, name in enumerate(names):
            file[key(name)] = index
    with open_clips([tmp_path / "a.h5"], "points") as stored:
        assert [stored[name][()] for name in names] == list(range(len(names)))


def test_keys_of_stored_files_are_unchanged():
    assert [key(name) for name in ("a b.c", "..", "a/\xe9")] == ["a b.c", "..", "a%2F%C3%A9"]


def test_labels(tmp_path):
    Labels.of([Clip(name, Path(), "train", (name,)) for name in NAMES]).save(tmp_path / "a", {})
    labels = Labels.load(tmp_path / "a")
    assert (labels.clips.tolist(), labels.classes) == (NAMES, sorted(NAMES))


def test_tables(tmp_path):
    table = pd.DataFrame({"clip": NAMES})
    write_csv(table, tmp_path / "a.csv")
    read = pd.read_csv(tmp_path / "a.csv", dtype=str)["clip"].tolist()
    assert read == [name.replace("=", "'=") for name in NAMES]
    write_renderings(table, "", [tmp_path / "a.md", tmp_path / "a.tex"])
    assert r"| \$\\x\$ |" in (tmp_path / "a.md").read_text("utf-8")
    latex = (tmp_path / "a.tex").read_text("utf-8")
    assert {char for char in latex if not char.isascii()} == {"\xe9"}
    assert all(text in latex for text in ("{*}a-{}-b", "(U+1F600)", r"50\%", r"\{a\}"))


def test_lists_match_files_whose_accents_are_stored_apart(tmp_path):
    files = {
        "h/AVIClips/e\u0301.avi": "",
        "h/ClipSets/Run_train.txt": "\xe9 1",
        "h/ClipSets/Run_test.txt": "",
        "o/run/e\u0301.seq": "",
        "o/train_test_split/train/run.txt": "\xe9",
        "o/train_test_split/test/run.txt": "",
        "c/s1_e\u0301.coord": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    clips = hollywood2.read_clips(tmp_path / "h", None)
    clips += olympic_sports.read_clips(tmp_path / "o", None)
    assert [(clip.name, clip.path.exists()) for clip in clips] == [("\xe9", True)] * 2
    assert len(coord.gaze_files(tmp_path / "c", clips)) == 1


@pytest.mark.parametrize(("x", "colour"), [(30, (255, 255, 0)), (900, (255, 0, 0))])
def test_check_draws_gaze_even_outside_the_frame(tmp_path, x, colour):
    names = [r"$\x$", "\U0001f600"]
    for split in ("train", "test"):
        Image.new("L", (64, 48)).save(tmp_path / f"{split}.png")
    clips = {"clip": names, "path": ["train.png", "test.png"], "split": ["train", "test"]}
    gaze = {"clip": names, "subject": "a", "start": 0, "end": 1, "x": x, "y": 20}
    pd.DataFrame(clips).to_csv(tmp_path / "clips.csv", index=False)
    pd.DataFrame(gaze).to_csv(tmp_path / "fixations.csv", index=False)
    study = {"datasets": {"own": {"layout": "table", "root": str(tmp_path)}}}
    (config := tmp_path / "study.yaml").write_text(yaml.safe_dump(study))
    with suppress(InputError):
        check.main(ArgumentParser(), ["--configfile", str(config), "--draw", str(tmp_path)])
    with Image.open(tmp_path / "own.png") as sheet:
        assert (np.array(sheet.convert("RGB")) == colour).all(axis=2).any()
