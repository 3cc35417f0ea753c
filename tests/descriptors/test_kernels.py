import cv2
import numpy as np
import pytest
from descriptors import plain
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from gazeact.descriptors.histograms import Layout, add_histograms
from gazeact.descriptors.median import median_filter
from gazeact.descriptors.motion import Pyramids
from gazeact.descriptors.planes import MARGIN, level, planes
from gazeact.descriptors.text import format_rows
from gazeact.parallel import Workers

sizes = st.tuples(st.integers(32, 70), st.integers(32, 90))


def swirling(height, width, seed=0):
    """Two frames, with their pyramids and motion."""
    first = plain.texture(height, width, seed)
    turn = cv2.getRotationMatrix2D((width / 2, height / 3), 4, 1.03)
    frames = first, cv2.warpAffine(first, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
    pyramids = Pyramids(frames, 1, 16, 8)
    return frames, pyramids.levels, next(pyramids.motions(Workers(), 2, with_corners=True))


@pytest.mark.parametrize("size", [(32, 33), (61, 80), (130, 97)])
def test_flow_equals_the_plain_version(size):
    frames, levels, motion = swirling(*size)
    for index, expected in enumerate(plain.flows(*frames, levels[:, :2].tolist())):
        error = np.abs(plain.unpack(motion.flow, levels, index) - expected)
        assert np.quantile(error, 0.98) < 2e-3


@given(sizes, st.integers(2, 100))
def test_median_equals_scipys(size, shades):
    height, width = size
    image, out = (planes(height, 2, 96 + 2 * MARGIN) for _ in range(2))
    image[:] = np.random.default_rng(shades).integers(shades, size=image.shape)
    median_filter(image, width, out)
    inner = np.s_[:, :, MARGIN : MARGIN + width]
    assert (out[inner] == ndimage.median_filter(image[inner], (5, 1, 5), mode="nearest")).all()


@given(sizes)
def test_corners_equal_opencvs(size):
    frames, levels, motion = swirling(*size)
    strengths, thresholds = motion.corners
    expected = cv2.cornerMinEigenVal(frames[0], 3, ksize=3)
    ours = plain.unpack(strengths, levels, 0)[0] / thresholds[0] * 0.001
    np.testing.assert_allclose(ours, expected / expected.max(), atol=1e-4)


@given(sizes, st.integers(6, 32), st.integers(1, 3), st.booleans(), st.integers(0, 99))
def test_histograms_equal_sums_over_pixels(size, side, cells, rooted, seed):
    (frame, _), levels, motion = swirling(*size, seed)
    flow, rng = plain.unpack(motion.flow, levels, 0), np.random.default_rng(seed)
    pixels = [
        plain.pixel_histograms(*plain.gradient(frame), 4, np.pi),
        plain.pixel_histograms(*flow, 8, 2 * np.pi, still=1),
        *(plain.pixel_histograms(*plain.gradient(part), 8, 2 * np.pi) for part in flow),
    ]
    fields = np.array([(0, 4, False), (1, 8, True), (2, 8, True), (3, 8, True)])
    windows = np.c_[rng.integers(np.array(size[::-1]) - side + 1, size=(3, 2)), range(3)]
    sums = np.zeros((3, 29 * cells**2 + 16), np.float32)
    images = level(motion.grey, levels, 0), level(motion.flow, levels, 0)
    add_histograms(*images, size[1], windows, fields, Layout(side, cells, 1.0, rooted), sums)
    for left, top, row in windows:
        parts = [plain.cell_sums(each, left, top, side, cells).ravel() for each in pixels]
        if rooted:
            parts = [np.sqrt((part + 0.05) / (part + 0.05).sum()) for part in parts]
        expected = np.concatenate([*parts, np.zeros(16)])
        np.testing.assert_allclose(sums[row], expected, rtol=1e-3, atol=2e-3 if rooted else 0.05)


@given(st.lists(st.floats(-1e6, 1e6, width=32).filter(bool), min_size=1, max_size=8))
def test_text_equals_printf(values):
    expected = "".join(["15\t", *(f"{value:f}\t" for value in values), "\n"])
    assert format_rows(np.float32([[15, *values]])).tobytes().decode() == expected
