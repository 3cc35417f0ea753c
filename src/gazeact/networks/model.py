"""The cuboid network of Stefic (2016): its layers, its predictions and its file."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import h5py
import numpy as np
import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from gazeact import storage
from gazeact.config.networks import Architecture, Precision
from gazeact.errors import InputError
from gazeact.networks.hardware import pieces, prepare
from gazeact.networks.layers import Tanh, convolve_and_pool

Cuboids: TypeAlias = np.ndarray | h5py.Dataset  # uint8 (N, T, H, W, C)
History = list[dict[str, float]]  # epoch, loss and accuracy, for each epoch


class TanhLayer(nn.Module):
    """Kernels of shape `(filters, T, H, W, C)`, a bias, and tanh."""

    def __init__(self, shape: tuple[int, ...], fan_out: float, random: torch.Generator) -> None:
        super().__init__()
        bound = math.sqrt(6 / (math.prod(shape[1:]) + fan_out))  # Glorot and Bengio (2010)
        self.weight = nn.Parameter(torch.empty(shape).uniform_(-bound, bound, generator=random))
        self.bias = nn.Parameter(torch.zeros(shape[0]))

    def activate(self, responses: Tensor) -> Tensor:
        return Tanh.apply(responses.float() + self.bias)


class CuboidNet(nn.Module):
    """Blocks of convolution, tanh and spatial max pooling, then a tanh layer and a softmax.

    Pooling runs before the bias and the tanh, which gives the same result from fewer values.
    As in the Theano LeNet tutorial, the tanh layers start from Glorot's weights and the softmax
    layer from zero.
    """

    def __init__(
        self, architecture: Architecture, channels: int, classes: Sequence[str], seed: int = 0
    ) -> None:
        super().__init__()
        self.architecture = architecture
        self.channels = channels
        self.classes = list(classes)
        self.settings: dict[str, Any] = {}
        self.history: History = []

        random = torch.Generator().manual_seed(seed)
        width, height, frames = architecture.cuboid
        self.blocks: Any = nn.ModuleList()
        for (across, down, deep), pool, filters in zip(
            architecture.kernels, architecture.pools, architecture.filters, strict=True
        ):
            fan_out = filters * across * down * deep / pool**2
            self.blocks.append(TanhLayer((filters, deep, down, across, channels), fan_out, random))
            width, height = (width - across + 1) // pool, (height - down + 1) // pool
            frames, channels = frames - deep + 1, filters
        units = architecture.hidden
        self.hidden = TanhLayer((units, frames, height, width, channels), units, random)
        self.output_weight = nn.Parameter(torch.zeros(len(classes), units))
        self.output_bias = nn.Parameter(torch.zeros(len(classes)))

    def forward(self, cuboids: Tensor, dtype: torch.dtype = torch.float32) -> Tensor:
        """Float32 logits `(N, K)` of uint8 cuboids `(N, T, H, W, C)`, computed in `dtype`."""
        volumes = scale(cuboids)
        for block, pool in zip(self.blocks, self.architecture.pools, strict=True):
            volumes = block.activate(convolve_and_pool(volumes, block.weight, pool, dtype))
        weight = self.hidden.weight.to(dtype).flatten(1)
        return self.logits(functional.linear(volumes.to(dtype).flatten(1), weight))

    def logits(self, responses: Tensor) -> Tensor:
        """Finish the pass, in float32, from the responses of the hidden layer's kernels."""
        hidden = self.hidden.activate(responses)
        return functional.linear(hidden, self.output_weight, self.output_bias)

    def check(self, cuboids: Cuboids) -> None:
        """Refuse cuboids of another size or type than the network takes."""
        shape = (*reversed(self.architecture.cuboid), self.channels)
        if cuboids.shape[1:] != shape or cuboids.dtype != np.uint8:
            raise ValueError(
                f"expected uint8 cuboids of shape {shape}, got {cuboids.dtype} {cuboids.shape[1:]}"
            )


def scale(pixels: Tensor) -> Tensor:
    """Map bytes to [−2, 2). The result is exact even in bfloat16."""
    return pixels.float().sub_(128).div_(64)


@torch.no_grad()
def predict(
    net: CuboidNet, cuboids: Cuboids, *, device: str = "auto", precision: Precision = "auto"
) -> np.ndarray:
    """Class probabilities `(N, K)` of uint8 cuboids `(N, T, H, W, C)`."""
    net.check(cuboids)
    place, dtype = prepare(net, device, precision)
    probabilities = np.empty((len(cuboids), len(net.classes)), np.float32)
    for piece in pieces(len(cuboids), place):
        pixels = torch.from_numpy(cuboids[piece].copy()).to(place)
        probabilities[piece] = net(pixels, dtype).softmax(-1).cpu().numpy()
    return probabilities


def save(net: CuboidNet, path: Path, settings: Mapping[str, Any], history: History) -> None:
    """Write the network atomically, with the settings that made it and its training history."""
    metadata = storage.header("network", settings) | {
        "architecture": net.architecture.model_dump_json(),
        "channels": str(net.channels),
        "classes": json.dumps(net.classes),
        "history": json.dumps(history),
    }
    tensors = {name: tensor.cpu() for name, tensor in net.state_dict().items()}
    with storage.atomic(path) as scratch:
        scratch.write_bytes(safetensors.torch.save(tensors, metadata))


def load(path: Path) -> CuboidNet:
    """Read a file made by `save`. The network carries its `settings` and `history`."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        storage.check_header(path, metadata, "network")
        architecture = Architecture.model_validate_json(metadata["architecture"])
        net = CuboidNet(architecture, int(metadata["channels"]), json.loads(metadata["classes"]))
        net.load_state_dict(safetensors.torch.load_file(path))
        net.settings = json.loads(metadata["settings"])
        net.history = json.loads(metadata["history"])
    except (OSError, safetensors.SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise InputError(f"{path}: cannot be read as a network ({error})") from error
    return net
