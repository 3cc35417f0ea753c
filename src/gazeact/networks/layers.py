"""Convolution, pooling and tanh on channels-last volumes, `(N, T, H, W, C)`."""

from functools import reduce
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from gazeact.networks import winners

_FEW_CHANNELS = 4


def convolve(volumes: Tensor, weight: Tensor, dtype: torch.dtype, stride: int = 1) -> Tensor:
    """Valid correlation with `(filters, T, H, W, C)` kernels in `dtype`, at a spatial stride."""
    volumes, weight = volumes.to(dtype), weight.to(dtype)
    if volumes.shape[-1] <= _FEW_CHANNELS:
        # oneDNN's inner loop runs over channels, so it gains from taking frames as more of them.
        frames = volumes.shape[1] - weight.shape[1] + 1
        volumes = torch.cat([volumes[:, lag : lag + frames] for lag in range(weight.shape[1])], -1)
        weight = torch.cat(weight.split(1, dim=1), -1)
    volumes, weight = volumes.movedim(-1, 1), weight.movedim(-1, 1)
    strides = (1, stride, stride)
    if volumes.is_cpu and dtype == torch.float32 and torch.backends.mkldnn.is_available():
        # Left to choose, PyTorch sends a batch of one short clip to a slower routine.
        responses = torch.mkldnn_convolution(volumes, weight, None, (0,) * 3, strides, (1,) * 3, 1)
    else:
        responses = functional.conv3d(volumes, weight, stride=strides)
    return responses.movedim(1, -1)


def max_pool(volumes: Tensor, size: int) -> Tensor:
    """The maximum of each `size` × `size` square. Rows and columns left over are dropped."""
    if volumes.requires_grad:
        pooled = functional.max_pool2d(volumes.flatten(0, 1).movedim(-1, 1), size)
        return pooled.movedim(1, -1).unflatten(0, volumes.shape[:2])
    # With no winners to note, this is three times faster.
    for axis in (2, 3):
        volumes = reduce(torch.maximum, volumes.unfold(axis, size, size).unbind(-1))
    return volumes


def convolve_and_pool(volumes: Tensor, weight: Tensor, size: int, dtype: torch.dtype) -> Tensor:
    """`convolve`, then `max_pool`, from float32 to float32."""
    if volumes.is_cpu and torch.is_grad_enabled():
        return _SparseBackward.apply(volumes, weight, size, dtype)
    return max_pool(convolve(volumes, weight, dtype), size).float()


class Tanh(torch.autograd.Function):
    """tanh(x) as 2σ(2x) − 1. MKL's own tanh is ten times slower on AMD processors."""

    @staticmethod
    def forward(context: Any, values: Tensor) -> Tensor:
        result = values.mul(2).sigmoid_().mul_(2).sub_(1)
        context.save_for_backward(result)
        return result

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> Tensor:
        return torch.ops.aten.tanh_backward(upstream, *context.saved_tensors)


class _SparseBackward(torch.autograd.Function):
    """Convolution and pooling whose backward pass, in float32, visits only the winners."""

    @staticmethod
    def forward(
        context: Any, volumes: Tensor, weight: Tensor, size: int, dtype: torch.dtype
    ) -> Tensor:
        responses = convolve(volumes, weight, dtype).contiguous()
        bits = responses.view(torch.int16 if dtype == torch.bfloat16 else torch.int32)
        maxima, context.winners = winners.max_pool(bits.numpy(), size)
        context.save_for_backward(volumes, weight)
        return torch.from_numpy(maxima)

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor | None, Tensor, None, None]:
        tensors = *context.saved_tensors, upstream.reshape(context.winners.shape)
        arrays = *(tensor.detach().contiguous().numpy() for tensor in tensors), context.winners
        of_volumes = None
        if context.needs_input_grad[0]:
            of_volumes = torch.from_numpy(winners.input_gradient(*arrays))
        return of_volumes, torch.from_numpy(winners.weight_gradient(*arrays)), None, None
