"""Table 3 and the transfer rows of table 8, through the workflow."""

import h5py
import pandas as pd
import pytest
import yaml
from pipeline.tiny import Folder
from pretrained.tiny_networks import write_vgg

from gazeact.demo.images import write_images

STUDY = {
    "datasets": {"stills": {"layout": "table", "root": "images", "sigma": 7}},
    "use": {"image_saliency": "stills"},
    "images": {
        "height": 48,
        "samplings": ["20/70"],
        "smoothing": 1,
        "tica": {"patch": 7, "lattice": 5, "neighbourhood": 3, "patches": 3000, "iterations": 20},
        "svm": {"cs": [0.1], "steps": 10},
        "cnn": {
            "architecture": {"cuboid": [11, 11, 1], "filters": [8, 8]},
            "training": {"batch_size": 20, "learning_rate": 0.1, "epochs": 5},
        },
    },
    "intervals": {"resamples": 50},
}


def test_table3(tmp_path):
    write_images(tmp_path)
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(STUDY))
    study = Folder(tmp_path)
    study.run("all", "results/stills/test_maps/tica_svm-20-70.h5")
    rows = study.table("table3")
    assert set(rows["sampling"]) == {"20/70"} and set(rows["n_test"]) == {15}
    assert rows["published"].isna().all()
    value = rows.pivot_table("value", "method", "metric")
    assert (value["shuffled_auc"][["tica_svm", "learned_pooling", "cnn_2d"]] > 0.7).all()
    expected = value["auc"] / value["auc"]["human"]
    assert value["normalised_auc"].tolist() == pytest.approx(expected.tolist(), abs=1e-5)
    with h5py.File(tmp_path / "results/stills/test_maps/tica_svm-20-70.h5") as file:
        assert [each.shape for each in file.values()] == [(120, 160)] * 15

    def rules(**edit):
        return {job.partition(":")[0] for job in study.scheduled(overlay={"images": edit})}

    scored = {"score_saliency", "table3", "figure_image_maps"}
    assert rules(smoothing=2) == scored
    assert rules(svm={"steps": 5}) == scored | {"fit_pooling", "map_images"}


def test_transfer_rows_follow_the_others(built):
    write_vgg(built.path / "my vgg")
    transfer = {"network": "my vgg", "frames": 2, "latent_svm": {"cs": [1]}}
    overlay = {"use": {"transfer": "own"}, "transfer": transfer}
    before = built.table("table8")
    built.run("results/tables/table8.csv", overlay=overlay)
    rows = built.table("table8")
    pd.testing.assert_frame_equal(rows[:5], before, check_dtype=False)
    assert rows["method"][5:].tolist() == before["method"].tolist()
    assert set(rows["metric"][5:]) == {"map"}
    with h5py.File(built.path / "results/own/transfer/features/test.h5") as file:
        assert [each.shape for each in file.values()] == [(2, 7, 7, 6)] * 4
    assert rows["gaze"][5:7].tolist() == ["none", "none (saliency: recorded on own)"]
    (built.path / "my vgg/config.json").write_text("{ }")
    assert "transfer_features" in built.scheduled("results/tables/table8.csv", overlay=overlay)
