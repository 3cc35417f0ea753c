from itertools import repeat

import numpy as np
import pytest
from scipy import ndimage, stats

from gazeact.saliency.invariant import InvariantS


def reference(clip):
    count, height, width = clip.shape
    half = clip.reshape(count, height // 2, 2, width // 2, 2).mean(axis=(2, 4))
    half = np.pad(half, [(8, 8), (0, 0), (0, 0)], "edge")
    slopes = np.stack([ndimage.correlate1d(half, [-1, 0, 1], a, mode="nearest") for a in range(3)])
    tensor, binomial = slopes[:, None] * slopes, stats.binom.pmf(range(15), 14, 0.5)
    for axis in 2, 3, 4:
        tensor = ndimage.correlate1d(tensor, binomial, axis, mode="nearest")
    s = sum(tensor[i, i] * tensor[j, j] - tensor[i, j] ** 2 for i, j in [(0, 1), (0, 2), (1, 2)])
    maps = ndimage.zoom(s[8:-8] ** 0.125, (1, 2, 2), order=1, mode="nearest", grid_mode=True)
    return maps / maps.max(axis=(1, 2), keepdims=True)


@pytest.mark.parametrize("count", [1, 2, 20])
def test_matches_scipy_in_grey_and_colour(count):
    clip = np.random.default_rng(0).integers(256, size=(count, 36, 48), dtype=np.uint8)
    for frames in clip, np.stack([clip] * 3, axis=-1):
        maps = np.array(list(InvariantS().maps(frames)))
        assert maps.dtype == np.float32
        np.testing.assert_allclose(maps, reference(clip), atol=1e-5)


def test_an_endless_flat_clip_streams_zeros():
    first = next(InvariantS().maps(repeat(np.full((31, 45, 3), 77, np.uint8))))
    np.testing.assert_array_equal(first, np.zeros((31, 45), np.float32), strict=True)


def test_no_frames_give_no_maps():
    assert not list(InvariantS().maps([]))
