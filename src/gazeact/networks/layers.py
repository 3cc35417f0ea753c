"""Convolution, pooling and tanh on channels-last volumes, `(N, T, H, W, C)`."""

from functools import reduce
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from gazeact.networks import gradients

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
    return functional.conv3d(volumes, weight, stride=(1, stride, stride)).movedim(1, -1)


def max_pool(volumes: Tensor, size: int) -> Tensor:
    """The maximum of each `size` × `size` square. Rows and columns left over are dropped."""
    if volumes.requires_grad:
        return _pool_with_winners(volumes, size)[0]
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
        pooled, winners = _pool_with_winners(convolve(volumes, weight, dtype), size)
        context.save_for_backward(volumes, weight, winners)
        return pooled.float()

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor | None, Tensor, None, None]:
        volumes, weight, winners = context.saved_tensors
        by_frame = (tensor.flatten(2, 3).flatten(0, 1) for tensor in (winners, upstream))
        arrays = [tensor.detach().contiguous().numpy() for tensor in (volumes, weight, *by_frame)]
        of_volumes = None
        if context.needs_input_grad[0]:
            of_volumes = torch.from_numpy(gradients.input_gradient(*arrays))
        return of_volumes, torch.from_numpy(gradients.weight_gradient(*arrays)), None, None


def _pool_with_winners(volumes: Tensor, size: int) -> list[Tensor]:
    """The maxima, and the place of each in its frame, counted along the rows."""
    frames = volumes.flatten(0, 1).movedim(-1, 1)
    results = functional.max_pool2d(frames, size, return_indices=True)
    return [result.movedim(1, -1).unflatten(0, volumes.shape[:2]) for result in results]
