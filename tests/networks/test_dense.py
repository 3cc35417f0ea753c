from itertools import islice, repeat
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networks.reference import ARCHITECTURES, TINY, PlainNet, cut_grid, noise, random_net

from gazeact.networks import dense
from gazeact.networks.dense import dense_maps


def assert_equal_to_cuboids(net, clip, stride, precision="float32", tolerance=1e-5):
    maps = np.stack(list(dense_maps(net, iter(clip), stride, precision=precision)))
    cuboids = np.stack([cut_grid(clip, t, stride, net.architecture) for t in range(len(clip))])
    expected = PlainNet(net).predict(cuboids.reshape(-1, *cuboids.shape[3:]))
    assert maps.dtype == np.float32
    np.testing.assert_allclose(maps, expected.reshape(*cuboids.shape[:3], -1), atol=tolerance)


@pytest.mark.parametrize("name", ARCHITECTURES)
@pytest.mark.parametrize("stride", [1, 4, 5])
def test_maps_match_cut_out_cuboids(name, stride):
    clip = noise(2, 3 * stride + 1, 4 * stride + 1, 3)
    assert_equal_to_cuboids(random_net(ARCHITECTURES[name], channels=3), clip, stride)


def test_bfloat16_maps_match_within_rounding():
    net = random_net(ARCHITECTURES["default"])
    assert_equal_to_cuboids(net, noise(3, 24, 30, 1), 6, "bfloat16", tolerance=1e-2)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    shape=st.tuples(st.integers(1, 9), st.integers(1, 16), st.integers(1, 16)),
    stride=st.integers(1, 13),
    chunk_pixels=st.sampled_from([1, 700, 10**6]),
)
def test_any_clip_stride_and_chunking(shape, stride, chunk_pixels):
    with mock.patch.object(dense, "_CHUNK_PIXELS", chunk_pixels):
        assert_equal_to_cuboids(random_net(TINY), noise(*shape, 1), stride)


def test_maps_arrive_long_before_the_clip_ends():
    frames = repeat(noise(100, 100, 1), 1000)
    assert len(list(islice(dense_maps(random_net(TINY), frames, 4), 5))) == 5
    assert len(list(frames)) > 900


def test_no_frames_give_no_maps():
    assert list(dense_maps(random_net(TINY), [], 4)) == []


@pytest.mark.parametrize(
    ("clip", "stride", "message"),
    [(noise(1, 9, 9, 1), 0, "stride"), (noise(1, 9, 9, 3), 1, "expected uint8 frames")],
)
def test_bad_arguments_are_refused(clip, stride, message):
    with pytest.raises(ValueError, match=message):
        list(dense_maps(random_net(TINY), clip, stride))
