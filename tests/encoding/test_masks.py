import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import additive_chi2_kernel

from gazeact.descriptors.masking import lots
from gazeact.encoding import bags, masks
from gazeact.gaze.points import make_points
from gazeact.saliency.human import HumanGaze


def centres(count, seed=0):
    rng = np.random.default_rng(seed)
    return np.c_[rng.random((count, 2)) * 0.999, rng.integers(200, size=count) / 2].astype("f4")


@given(st.floats(0.05, 2), st.floats(1, 30), st.integers(0, 99))
def test_priorities_equal_weibull_sampling(scale, shape, seed):
    places = centres(500, seed)
    values = masks.central(places).astype(float)
    expected = lots(places, seed) < 1 - np.exp(-((values / scale) ** shape))
    assert ((masks.priorities(values, places, shape, seed) > np.log(scale)) == expected).all()


@pytest.mark.parametrize("coverage", [0.1, 0.3, 0.9, 1])
@pytest.mark.parametrize("mask", [masks.central, lambda places: places[:, 0] * 0])
def test_lambda_from_training_gives_the_coverage_elsewhere(coverage, mask):
    seen, unseen = (
        masks.priorities(mask(places), places, 20, 0)
        for places in (centres(20_000, 1), centres(20_000, 2))
    )
    assert np.mean(unseen > masks.threshold(seen, coverage)) == pytest.approx(coverage, abs=0.015)


def test_look_up_takes_centres_in_any_order():
    maps, places = np.random.default_rng(0).random((100, 6, 8), np.float32), centres(300)
    x, y, frame = (places * [8, 6, 1]).astype(int).T
    assert (masks.look_up(iter(maps), places) == maps[frame, y, x]).all()
    assert len(masks.look_up(iter(maps), places[:0])) == 0


def test_the_offset_is_one_shift_that_wraps():
    places = centres(100)
    moved = masks.offset(places, np.random.default_rng(0))
    assert (moved[:, :2] >= 0).all() and (moved[:, 2] == places[:, 2]).all()
    assert np.ptp((moved - places)[:, :2] % 1, axis=0) == pytest.approx(0, abs=1e-6)


def test_gaze_spreads_in_time():
    maps = np.stack(list(HumanGaze(make_points([4], 2, 1), 1, frames=1).maps(np.zeros((9, 3, 5)))))
    assert maps[4:, 1, 2] == pytest.approx([1, np.exp(-0.5), np.exp(-2), np.exp(-4.5), 0])


def test_histograms_weigh_votes_and_may_be_empty():
    words = np.array([[0, 2], [0, 1], [1, 1]])
    found = bags.histograms(words, np.array([1.0, 1, 2]), 3)
    assert np.array(found).tolist() == [[0.5, 0.5, 0], [0, 0.75, 0.25]]
    assert not np.any(bags.histograms(words[:0], np.ones(0), 3))


def test_kernel_follows_its_formula_and_comparisons_add_up():
    features = np.random.default_rng(0).dirichlet(np.ones(20), (6, 2)).astype("f4")
    train, terms = np.arange(6) < 4, []
    for channel in features.swapaxes(0, 1):
        distances = -additive_chi2_kernel(channel)
        terms.append(distances / distances[np.triu_indices(4, 1)].mean())
    ours = bags.kernel(bags.compare(features, "words"), train, "words")
    np.testing.assert_allclose(ours, np.exp(-np.mean(terms, axis=0)), rtol=1e-5)
    for encoder in ("words", "fisher"):
        parts = [bags.compare(part, encoder) for part in np.split(features, 2, axis=2)]
        np.testing.assert_allclose(sum(parts), bags.compare(features, encoder), atol=1e-6)
