"""Convolution and pooling on channels-last volumes, `(N, T, H, W, C)`."""

from torch import Tensor
from torch.nn import functional


def convolve(volumes: Tensor, weight: Tensor, stride: int = 1) -> Tensor:
    """Valid correlation with `(filters, T, H, W, C)` kernels, at a spatial stride."""
    volumes, weight = volumes.movedim(-1, 1), weight.movedim(-1, 1)
    return functional.conv3d(volumes, weight, stride=(1, stride, stride)).movedim(1, -1)


def max_pool(volumes: Tensor, size: int) -> Tensor:
    """The maximum of each `size` × `size` square. Rows and columns left over are dropped."""
    pooled = functional.max_pool2d(volumes.flatten(0, 1).movedim(-1, 1), size)
    return pooled.movedim(1, -1).unflatten(0, volumes.shape[:2])
