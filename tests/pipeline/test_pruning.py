"""One small sweep on generated films, and what each edit to it costs."""

import re

import pytest
import yaml
from pipeline.tiny import Folder
from scipy.stats import wilcoxon

from gazeact.clipstore import open_clips
from gazeact.demo.films import write_films
from gazeact.encoding.masks import survivors

TABLE1 = "results/tables/table1.csv"
MASKS = ["central", "analytical", "empirical", "learned"]
STUDY = {
    "datasets": {
        "films": {"layout": "hollywood2", "root": "Hollywood2", "gaze": "gaze", "sigma": 7}
    },
    "use": {"pruning": "films"},
    "descriptors": {"trajectories": {"preset": "fast"}},
    "encoding": {"words": 50, "gaussians": 4, "samples": 3000, "starts": 1},
    "pruning": {
        "descriptors": ["trajectories"],
        "masks": MASKS,
        "coverages": [0.3],
        "timed_clips": 1,
    },
}
SCORES = {"classify", "pruning", "table1"}
ENCODING = SCORES | {"encode"}
CODEBOOK = ENCODING | {"codebook", "assign_words"}
EDITS = [
    ("pruning", {"average_precision": "eleven_point"}, {"pruning", "table1"}),
    ("pruning", {"folds": 2}, SCORES),
    ("encoding", {"c": 1}, SCORES),
    ("pruning", {"weibull_shape": 5}, ENCODING | {"prioritise"}),
    ("pruning", {"gaze_frames": 1}, ENCODING | {"prioritise"}),
    ("pruning", {"codebook": "per_mask"}, ENCODING | {"codebook"}),
    ("encoding", {"words": 40}, CODEBOOK),
    ("encoding", {"gaussians": 3, "isa_words": 5}, set()),
    ("pruning", {"timed_clips": 2}, set()),
]


def test_a_sweep_and_its_reruns(tmp_path):
    write_films(tmp_path)
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(STUDY))
    study = Folder(tmp_path)
    assert re.search("mask learned is left out.*use.video_saliency", study.run())
    assert len(list(tmp_path.glob("results/figures/*.png"))) == 4

    rows, best = study.table("pruning"), study.table("table1")
    assert rows["method"].unique().tolist() == ["baseline", *MASKS[:3]]
    assert rows["kept"].tolist() == pytest.approx(rows["coverage"].tolist(), abs=0.05)
    assert rows.groupby("method")["gaze"].first()["empirical"] == "recorded"
    by_mask = rows.groupby("method", sort=False)
    assert best["value"].tolist() == by_mask["value"].max().tolist()
    assert study.table("table1_cv")["validation"].tolist() == by_mask["validation"].max().tolist()
    values = rows[1:].pivot(index="method", columns="combination", values="value")
    gains = values["concatenation"] - values["mask_only"]
    assert study.table("wilcoxon")["p"][0] == pytest.approx(wilcoxon(gains).pvalue)
    assert values["mask_only"]["empirical"] > rows["value"][0] + 5

    for section, edit, expected in EDITS:
        assert study.scheduled(TABLE1, overlay={section: edit}) == expected, edit
    more = {"pruning": {"coverages": [0.3, 0.5]}}
    listing = study.run(TABLE1, "--dry-run", overlay=more)
    assert set(re.findall(r"point=(\S+)", listing)) == {f"{mask}-0.5" for mask in MASKS[:3]}
    assert study.scheduled(TABLE1, overlay=more) == ENCODING

    for recording in tmp_path.glob(
        f"gaze/*{max(tmp_path.glob('Hollywood2/AVIClips/*test*')).stem}*"
    ):
        recording.unlink()
    for edit in ({"codebook": "per_mask"}, {"encoder": "fisher"}):
        study.run(TABLE1, overlay={"pruning": edit | {"masks": ["empirical"]}})
        assert study.table("pruning")["value"][1] > 60

    with open_clips(
        tmp_path.glob("results/films/descriptors/*/test*.h5"), "descriptor batch"
    ) as clips:
        stored = [tmp_path / "results/films/priorities/trajectories/empirical.h5"]
        unwatched = survivors("empirical-0.3", stored, clips)[max(clips)]
    assert unwatched.mean() == pytest.approx(0.3, abs=0.1)

    blind = {"datasets": {"films": {"gaze": None}}}
    assert re.search("mask empirical is left out.*no gaze", study.run(TABLE1, overlay=blind))
    assert study.table("table1")["method"].tolist() == ["baseline", *MASKS[:2]]
