"""The metrics against the values that pysaliency 0.2.22 gives for generated maps.

Its AUCs had uniform and shuffled nonfixations, and its KL the MIT benchmark's regularisers.
"""

import numpy as np
import pytest

from gazeact.saliency import metrics

SHAPE = (24, 32)
RANDOM = np.random.RandomState(0)  # unlike a Generator, the same in every NumPy version
POINTS, OTHERS = (
    np.rec.fromarrays([RANDOM.randint(low, high, count) for low, high in box], names="x,y")
    for count, box in [(15, [(6, 18), (4, 14)]), (40, [(0, 32), (0, 24)])]
)
Y, X = np.indices(SHAPE)
GAZE = sum(np.exp(-((X - x) ** 2 + (Y - y) ** 2) / 8) for x, y in POINTS.tolist())
BUMP = np.exp(-((X - 14) ** 2 + (Y - 10) ** 2) / 90) + 0.3 * RANDOM.random_sample(SHAPE)
MAPS = {
    "plain": BUMP,
    "single": BUMP.astype(np.float32),
    "ties": np.floor(4 * BUMP) + 1,
    "negative": 3 * BUMP - 2,
    "sparse": np.where(BUMP > 0.9, BUMP, 0),
    "constant": np.full(SHAPE, 0.5),
    "zero": np.zeros(SHAPE),
}
EXPECTED = {  # AUC, shuffled AUC, NSS, CC, SIM, KL
    "plain": (0.8903212, 0.9058333, 1.5915841, 0.6941398, 0.4453729, 0.855249),
    "single": (0.8903212, 0.9058333, 1.5915842, 0.6941398, 0.4453729, 0.855249),
    "ties": (0.8743056, 0.8933333, 1.5350575, 0.6719817, 0.4180364, 0.9415813),
    "negative": (0.8903212, 0.9058333, 1.5915841, 0.6941398, 0.4591875, 0.8159623),
    "sparse": (0.659592, 0.6625, 1.1034996, 0.606805, 0.4653324, 16.0658161),
    "constant": (0.5, 0.5, 0.0, 0.0, 0.2904209, 1.4230513),
    "zero": (0.5, 0.5, 0.0, 0.0, 0.2904209, 1.4230513),
}


@pytest.mark.parametrize("name", MAPS)
def test_metrics_match_pysaliency(name):
    saliency = MAPS[name]
    found = (
        metrics.auc(saliency, POINTS),
        metrics.shuffled_auc(saliency, POINTS, OTHERS),
        metrics.nss(saliency, POINTS),
        metrics.cc(saliency, GAZE),
        metrics.sim(saliency, GAZE),
        metrics.kl(saliency, GAZE),
    )
    assert found == pytest.approx(EXPECTED[name], abs=1e-6)
