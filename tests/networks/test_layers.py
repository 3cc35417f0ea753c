from functools import partial

import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.nn import functional

from gazeact.networks.layers import convolve, convolve_and_pool, max_pool


def plain(volumes, weight, pool):
    responses = functional.conv3d(volumes.movedim(-1, 1), weight.movedim(-1, 1))
    return functional.max_pool3d(responses, (1, pool, pool)).movedim(1, -1)


def sparse(volumes, weight, pool, dtype=torch.float32):
    return convolve_and_pool(volumes, weight, pool, dtype)


def by_autograd(volumes, weight, pool):
    """The route that a GPU takes."""
    return max_pool(convolve(volumes, weight, torch.float32), pool)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    kernel=st.tuples(*[st.integers(1, 4)] * 3),
    spare=st.tuples(*[st.integers(0, 4)] * 3),
    channels=st.sampled_from([1, 3, 4, 5, 16, 17]),
    filters=st.integers(1, 9),
    pool=st.integers(1, 3),
)
def test_values_and_gradients_equal_plain_layers(kernel, spare, channels, filters, pool):
    random = torch.Generator().manual_seed(0)

    def integers(*shape):
        """Small whole numbers, which make every sum exact and ties common."""
        return torch.randint(-1, 2, shape, generator=random).float().requires_grad_()

    extent = (size + more + pool - 1 for size, more in zip(kernel, spare, strict=True))
    inputs = integers(2, *extent, channels), integers(filters, *kernel, channels)
    expected = plain(*inputs, pool)
    upstream = integers(*expected.shape)
    expected_gradients = torch.autograd.grad(expected, inputs, upstream)
    assert expected.abs().max() <= 256  # so bfloat16 holds it exactly
    for route in (sparse, partial(sparse, dtype=torch.bfloat16), by_autograd):
        found = route(*inputs, pool)
        torch.testing.assert_close(found, expected)
        torch.testing.assert_close(torch.autograd.grad(found, inputs, upstream), expected_gradients)
