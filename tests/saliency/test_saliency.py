import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage, stats
from sklearn.metrics import roc_auc_score

from gazeact.gaze.points import make_points
from gazeact.saliency import metrics
from gazeact.saliency.centre import CentrePrior
from gazeact.saliency.evaluation import Truth
from gazeact.saliency.human import HumanGaze, gaze_map
from gazeact.saliency.strided import StridedMaps

FRAMES = np.zeros((3, 30, 41, 3), np.uint8)
MODELS = [
    CentrePrior(),
    HumanGaze(make_points([0, 0, 2], [3, 40, 7], [5, 29, 9]), sigma=2),
    StridedMaps(np.random.default_rng(0).random((3, 8, 11), np.float32), 4, smoothing=3),
]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_every_model_maps_each_frame(model):
    maps = np.stack(list(model.maps(iter(FRAMES))))
    assert (maps.shape, maps.dtype) == ((3, 30, 41), np.float32)
    assert 0 <= maps.min() < maps.max() <= 1


@given(st.integers(0, 1000))
def test_metrics_equal_outside_references(seed):
    rng = np.random.default_rng(seed)
    saliency, gaze = rng.random((9, 12)).round(1) + 0.1, rng.random((9, 12))
    points, others = (
        make_points(0, rng.integers(12, size=n), rng.integers(9, size=n)) for n in (7, 20)
    )
    hits = saliency[points["y"], points["x"]]

    def area(negatives):
        return roc_auc_score([1] * 7 + [0] * len(negatives), [*hits, *negatives])

    assert metrics.auc(saliency, points) == pytest.approx(area(saliency.ravel()))
    shuffled = area(saliency[others["y"], others["x"]])
    assert metrics.shuffled_auc(saliency, points, others) == pytest.approx(shuffled)
    standard = stats.zscore(saliency, axis=None)[points["y"], points["x"]]
    assert metrics.nss(saliency, points) == pytest.approx(standard.mean())
    assert metrics.cc(saliency, gaze) == pytest.approx(stats.pearsonr(saliency, gaze, axis=None)[0])
    assert metrics.kl(saliency, gaze) == pytest.approx(
        stats.entropy(gaze.ravel(), saliency.ravel())
    )
    distance = np.abs(saliency / saliency.sum() - gaze / gaze.sum()).sum() / 2
    assert metrics.sim(saliency, gaze) == pytest.approx(1 - distance)


def test_a_constant_map_scores_chance():
    flat, points = np.full((5, 5), 0.3, np.float32), make_points(0, [1], [2])
    assert (metrics.auc(flat, points), metrics.nss(flat, points)) == (0.5, 0)
    assert metrics.cc(flat, gaze_map(points, (5, 5), 1)) == 0


def test_gaze_map_equals_a_blurred_histogram():
    points, counts = make_points(0, [3, 3, 20], [4, 4, 11]), np.zeros((15, 25))
    np.add.at(counts, (points["y"], points["x"]), 1)
    blurred = ndimage.gaussian_filter(counts, 2.5, mode="constant", truncate=10)
    np.testing.assert_allclose(gaze_map(points, (15, 25), 2.5), blurred / blurred.max(), atol=1e-6)


@pytest.mark.parametrize("stride", [1, 3, 4])
def test_strided_maps_return_to_their_pixels(stride):
    cells = np.random.default_rng(0).random((1, 24 // stride, 36 // stride), np.float32)
    (full,) = StridedMaps(cells, stride).maps([np.zeros((24, 36, 3))])
    np.testing.assert_allclose(
        full[stride // 2 :: stride, stride // 2 :: stride], cells[0], atol=1e-5
    )


def test_centre_prior_learns_its_spread():
    positions = np.random.default_rng(0).normal(0.5, [0.2, 0.1], (5000, 2))
    assert CentrePrior.fit(positions).spread == pytest.approx((0.2, 0.1), rel=0.03)


def truth(x, subject):
    points = make_points(1, x, 15, subject)
    return Truth(points, (41, 30), 2, elsewhere=np.array([[0.5, 0.1]]), max_frames=5)


def test_gaze_predicts_itself_and_frames_without_gaze_are_skipped():
    gaze = truth([5, 30], [0, 1])
    scores = gaze.score(HumanGaze(gaze.points, 2), FRAMES)
    expected = {"shuffled_auc": 1, "cc": 1, "sim": 1, "kl": 0}
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_observers_are_never_scored_against_themselves():
    rng = np.random.default_rng(0)
    assert truth([5, 5], [0, 1]).agreement(rng)["cc"] == pytest.approx(1)
    apart = truth([2, 39], [0, 1]).agreement(rng)
    assert apart["nss"] < 0 and apart["cc"] < 0
    assert truth([5, 6], [0, 0]).agreement(rng) == {}
