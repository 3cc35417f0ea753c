import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap

from gazeact.config.thesis import Intervals
from gazeact.datasets.records import Clip
from gazeact.labels import Labels
from gazeact.recognition.predictions import write_predictions
from gazeact.reporting.intervals import estimate
from gazeact.reporting.markup import write_csv, write_renderings
from gazeact.reporting.provenance import Provenance
from gazeact.reporting.render import write_table
from gazeact.reporting.tables import Tabulator

TEST = Labels.of([Clip(str(i), None, "test", (label,)) for i, label in enumerate("aab")])
SCORES = np.eye(2)[[0, 1, 1]]


def table6(folder, provenance, **arrays):
    source = Tabulator("table6", provenance, Intervals(resamples=50), 0)
    write_predictions(folder / "p.h5", {}, TEST, scores=SCORES, **arrays)
    methods = dict.fromkeys(["vote_predicted", "vote_gaze"], folder / "p.h5")
    rows = source.recognition(methods, TEST, TEST.metric)
    paths = [folder / f"table.{suffix}" for suffix in ("csv", "md", "tex")]
    write_table(rows, source, paths)
    return pd.read_csv(paths[0]), paths[1].read_text()


def test_intervals_equal_scipys():
    values = np.random.default_rng(0).exponential(size=40)
    ours = estimate(np.mean, [values], Intervals(resamples=20000), 0)
    theirs = bootstrap([values], np.mean, n_resamples=20000, method="percentile", rng=0)
    assert [ours["ci_low"], ours["ci_high"]] == pytest.approx(theirs.confidence_interval, abs=0.02)


def test_published_figures_appear_only_for_the_papers_own_data(tmp_path):
    rows, markdown = table6(tmp_path, Provenance("ucf", "recorded", replication=True))
    assert rows[["value", "n_test", "published"]].to_numpy().tolist() == [
        [75, 3, 74.17],
        [75, 3, 85],
    ]
    assert "; quoted: 74.17 |" in markdown
    rows, markdown = table6(tmp_path, Provenance("part", "recorded"))
    assert rows["published"].isna().all() and "quoted" not in markdown


def test_a_stand_in_is_not_called_gaze(tmp_path):
    rows, markdown = table6(tmp_path, Provenance("ucf", "boxes", saliency="recorded on films"))
    assert rows["gaze"].tolist() == ["boxes (saliency: recorded on films)", "boxes"]
    assert "stand-in" in markdown and "gaze" not in markdown


def test_users_text_stays_text(tmp_path):
    write_csv(pd.DataFrame({"@x": ["=1+1", "b"], "n": [-1, 2]}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "'@x,n\n'=1+1,-1\nb,2\n"
    paths = [tmp_path / "t.md", tmp_path / "t.tex", tmp_path / "t.html"]
    write_renderings(pd.DataFrame({"a": ["<b>|x_y\n& \\input"]}), "50%", paths)
    assert r"| \<b\>\|x_y \& \\input |" in paths[0].read_text()
    assert r"x\_y \& \textbackslash{}input" in paths[1].read_text()
    assert "<td>&lt;b&gt;|x_y &amp; " in paths[2].read_text()
    assert r"\caption{50\%}" in paths[1].read_text()


def test_a_row_says_how_many_clips_had_no_gaze_to_vote_at(tmp_path):
    rows, markdown = table6(tmp_path, Provenance("own", "recorded"), without_points=[1, 1, 0])
    assert rows["gaze"][1] == "recorded; no points, so a grid voted, in 2 of the clips"
    assert "in 2 of the clips" in markdown
