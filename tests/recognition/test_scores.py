import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from gazeact.footage import Geometry
from gazeact.gaze.points import cell_centres
from gazeact.recognition import scores
from gazeact.recognition.localisation import SIDES, overlaps, to_pixels
from gazeact.recognition.voting import vote


@given(st.integers(0, 1000))
def test_scores_equal_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth = np.r_[np.arange(4), rng.integers(4, size=20)]
    given, targets = rng.random((24, 4)).round(1), np.eye(4, dtype=bool)[truth]
    answers = given.argmax(axis=1)
    for ours, theirs in [
        (scores.accuracy, metrics.accuracy_score(truth, answers)),
        (scores.mean_class_accuracy, metrics.balanced_accuracy_score(truth, answers)),
        (scores.mean_average_precision, metrics.average_precision_score(targets, given)),
        (scores.confusion, metrics.confusion_matrix(truth, answers, normalize="true")),
    ]:
        assert ours(given, targets) == pytest.approx(100 * theirs)


def test_a_class_without_test_clips_is_left_out_of_the_mean():
    targets = np.eye(3, dtype=bool)[[0, 0, 1]]
    assert scores.mean_class_accuracy(np.eye(3)[[0, 2, 1]], targets) == 75


def test_votes_outweigh_confidence_which_settles_only_ties():
    cuboids = np.array([[0.51, 0.49], [0.51, 0.49], [0.0, 1.0]])
    assert vote(cuboids).argmax() == 0
    assert vote(cuboids, np.array([False, True, True])).argmax() == 1
    assert vote(cuboids, np.zeros(3, bool)) == pytest.approx(vote(cuboids))


def test_boxes_in_pixels_and_their_overlap():
    geometry = Geometry(np.arange(11.0), source=(400, 100), working=(40, 10))
    boxes = to_pixels(
        np.array([[1, 2, 5, 5], [0, 0, 5, 5]]),
        cell_centres(geometry.length, 2),
        geometry.source,
        (20, 10, 2),
    )
    assert boxes.to_numpy().tolist() == [[2, 20, 20, 100, 50], [7, 0, 0, 100, 50]]
    actors = pd.DataFrame([[2, 70, 20, 100, 50], [2, 300, 0, 9, 9]], columns=["frame", *SIDES])
    assert overlaps(boxes, actors) == pytest.approx([1 / 3, np.nan], nan_ok=True)


def test_both_variants_of_ap_on_a_worked_example():
    # Hits at ranks 1, 4 and 5 have precisions 1, 2/4 and 3/5, at recalls 1/3, 2/3 and 1.
    given, targets = np.arange(6.0)[::-1, None], np.array([[1, 0, 0, 1, 1, 0]], bool).T
    assert scores.mean_average_precision(given, targets) == pytest.approx(100 * 2.1 / 3)
    # The best precision onwards is 1 for recalls 0 to 0.3, and 3/5 for the other seven.
    assert scores.mean_average_precision(given, targets, True) == pytest.approx(100 * 8.2 / 11)


@given(st.integers(0, 1000), st.booleans())
def test_counted_clips_equal_repeated_ones(seed, eleven_point):
    rng = np.random.default_rng(seed)
    given, targets, draw = (
        rng.random((9, 3)).round(1),
        rng.random((9, 3)) < 0.4,
        rng.integers(9, size=9),
    )
    counts = np.bincount(draw, minlength=9)[None]
    expected = scores.mean_average_precision(given[draw], targets[draw], eleven_point)
    found = scores.mean_average_precisions(given, targets, counts, eleven_point)
    assert found == pytest.approx([expected], nan_ok=True)
