import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from gazeact.encoding.kernel_svm import mkl_scores, svm_scores

POINTS = np.random.default_rng(0).normal(size=(90, 4))
FIRST, SECOND = rbf_kernel(POINTS[:, :2]), rbf_kernel(POINTS[:, 2:])
TARGETS = np.column_stack([POINTS[:, 0] > 0.5, POINTS[:, 2] > 0, POINTS[:, 1] > POINTS[:, 3]])
TRAIN = np.arange(90) % 3 > 0


def fit(kernel, labels):
    svm = SVC(C=10, kernel="precomputed", class_weight="balanced")
    return svm.fit(kernel[TRAIN][:, TRAIN], labels[TRAIN])


def dual_optimum(kernel, labels):
    svm = fit(kernel, labels)
    signed, rows = svm.dual_coef_[0], np.flatnonzero(TRAIN)[svm.support_]
    return np.abs(signed).sum() - signed @ kernel[rows][:, rows] @ signed / 2


def test_scores_match_scikit_learn_without_test_targets():
    expected = [fit(FIRST, t).decision_function(FIRST[~TRAIN][:, TRAIN]) for t in TARGETS.T]
    scores = svm_scores(FIRST, TRAIN, TARGETS & TRAIN[:, None], 10)
    np.testing.assert_allclose(scores.T, expected, atol=1e-8)


def test_a_class_of_one_sign_scores_a_constant():
    targets = np.column_stack([TRAIN, ~TRAIN])
    assert (svm_scores(FIRST, TRAIN, targets, 10) == [1, -1]).all()
    assert (mkl_scores(FIRST, SECOND, TRAIN, targets, 10)[0] == [1, -1]).all()


def test_mkl_matches_a_grid_search():
    scores, weights = mkl_scores(FIRST, SECOND, TRAIN, TARGETS, 10)
    grid = np.linspace(0, 1, 51)
    for labels, own, weight in zip(TARGETS.T, scores.T, weights, strict=True):
        optima = [dual_optimum(FIRST + beta * (SECOND - FIRST), labels) for beta in grid]
        assert abs(weight - grid[np.argmin(optima)]) < 0.02
        mixed = svm_scores(FIRST + weight * (SECOND - FIRST), TRAIN, labels[:, None], 10)
        np.testing.assert_allclose(own, mixed[:, 0], atol=1e-6)
    assert weights[0] < weights[2] < weights[1]
