import json
import shutil

import cv2
import h5py
import pandas as pd
from pipeline.tiny import write_clips

from gazeact.reporting.tables import COLUMNS

TABLE8 = "results/tables/table8.csv"


def test_tables_have_their_rows_and_the_easy_task_is_solved(built):
    methods = {
        "table4": ["3d_cuboids", "centre_prior", "human"],
        "table6": [
            "vote_all",
            "vote_predicted",
            "vote_gaze",
            "bow_global",
            "bow_spatial",
            "bow_temporal",
        ],
        "table7": ["network_0", "network_1"],
        "table8": ["no_box", "lambda_inf", "lambda_0", "lambda_cv", "latent_svm"],
    }
    for name, expected in methods.items():
        table = built.table(name)
        assert list(table)[: len(COLUMNS)] == COLUMNS
        assert table["method"].unique().tolist() == expected
        assert set(table["gaze"]) - {"none"} == {"recorded"} and table["published"].isna().all()
        assert table["n_test"].min() == 4  # the clip of two frames counts too
    assert built.table("table6")["value"].tolist()[1:3] == [100, 100]
    assert built.table("table9").to_numpy().tolist() == [["a", 100, 0], ["b", 0, 100]]
    saliency = built.table("table4").set_index(["method", "metric", "split"])["value"]
    assert saliency["3d_cuboids", "shuffled_auc", "test"] > 0.7
    overlap = built.table("box_overlap").set_index("method")["value"]
    assert overlap["lambda_inf"] > 0.3 > overlap["no_box"]


def test_maps_boxes_figures_and_summary(built):
    results = built.path / "results"
    with h5py.File(results / "own/maps/network_0/test.h5") as file:
        assert (file["clip 6"].shape, file["clip 6"].chunks) == ((6, 6, 10, 2), (1, 6, 10, 2))
        assert json.loads(file.attrs["settings"])["stride"] == 4
    assert len(pd.read_csv(results / "own/boxes.csv")) == 5 * 4 * 2
    assert [cv2.imread(str(png)).std() > 5 for png in results.glob("figures/*")] == [True] * 5
    summary = (results / "summary.txt").read_text()
    assert "their end frames repeat: clip 9" in summary
    assert summary in built.gazeact("check").stdout


def test_one_seed_gives_one_result_on_any_number_of_cores(built):
    model = built.path / "results/models/own/lambda_cv.h5"
    with h5py.File(model) as file:
        before = file["weights"][:]
    shutil.rmtree(built.path / "results")
    assert built.gazeact("run", "results/models/own/lambda_cv.h5", "--cores", "1").returncode == 0
    with h5py.File(model) as file:
        assert (file["weights"][:] == before).all()


def test_a_multi_label_set_without_gaze_borrows_saliency(built):
    root = built.path / "other"
    write_clips(root)
    (root / "fixations.csv").unlink()
    (root / "boxes.csv").unlink()
    (root / "clips.csv").write_text((root / "clips.csv").read_text().replace(",a\n", ",a|c\n"))
    overlay = {
        "datasets": {"other": {"layout": "table", "root": "other"}},
        "use": {"actions": "other", "video_saliency": "own"},
    }
    log = built.run(TABLE8, "results/tables/box_overlap.csv", overlay=overlay)
    assert "wrote results/models/own/" not in log
    rows = built.table("table8")[["dataset", "metric", "gaze"]].drop_duplicates()
    assert rows.to_numpy().tolist() == [["other", "map", "predicted (saliency: recorded on own)"]]
    assert built.table("box_overlap").empty


def test_the_report_is_one_offline_page_with_captions_and_settings(built):
    built.run("--report", "report.html")
    page = (built.path / "report.html").read_text()
    assert "Recognition by the SVM with latent boxes" in page and "confusion.png" in page
    assert "non_fixation_distance: " in page and "System Message" not in page
    assert 'src="http' not in page
