import cv2
import h5py
import numpy as np
import pandas as pd
import pytest
from pipeline.tiny import Folder

from gazeact.config.descriptors import KINDS
from gazeact.demo.scene import random_scene
from gazeact.demo.write import write_avi
from gazeact.descriptors.describe import describe
from gazeact.descriptors.store import read_rows

TARGETS = [f"results/own/descriptors/{kind}.csv" for kind in KINDS]
STUDY = """
datasets: {own: {layout: table, root: .}}
descriptors: {isa: {blocks: 1000, iterations: 2}}
"""


def test_descriptors_of_a_data_set_and_their_reruns(tmp_path):
    for name, length in (("a", 22), ("b", 20), ("short", 3)):
        write_avi(tmp_path / f"{name}.avi", random_scene("run", length, np.random.default_rng(1)))
    rows = "clip,path,split\na,a.avi,train\nb,b.avi,test\nshort,short.avi,test\n"
    (tmp_path / "clips.csv").write_text(rows)
    (tmp_path / "study.yaml").write_text(STUDY)
    study = Folder(tmp_path)
    study.run(*TARGETS, "results/figures/own/trajectories.png")

    for target in TARGETS:
        assert (pd.read_csv(tmp_path / target)["descriptors"] > 0).tolist() == [True, True, False]
    with h5py.File(tmp_path / "results/own/descriptors/trajectories/test.h5") as file:
        stored, direct = read_rows(file["b"]), describe(tmp_path / "b.avi")
    assert stored.channels["hof"] == pytest.approx(direct.channels["hof"], abs=0.002)
    assert cv2.imread(str(tmp_path / "results/figures/own/trajectories.png")).shape[1] == 1440

    for edit, kind in [
        ({"preset": "fast"}, "trajectories"),
        ({"scales": 2}, "hoghof"),
        ({"iterations": 3}, "isa"),
    ]:
        listing = study.run(*TARGETS, "--dry-run", overlay={"descriptors": {kind: edit}})
        assert [each for each in KINDS if f"kind={each}" in listing] == [kind]
