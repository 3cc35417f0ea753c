"""The last pooling map of a VGG network, which stands in for the action network (§4.2.3)."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from gazeact.config.networks import Precision
from gazeact.config.transfer import CELLS
from gazeact.errors import InputError
from gazeact.networks.hardware import prepare
from gazeact.pretrained.imagenet import resize, standardise

POOLINGS = 5


class Vgg:
    """Of any depth, without batch normalisation, in the weight layout of timm and torchvision."""

    def __init__(self, weights: Path, device: str = "auto", precision: Precision = "auto") -> None:
        self._net = _read(weights)
        self._device, self._dtype = prepare(self._net, device, precision)
        self._net.to(self._dtype)

    @torch.no_grad()
    def features(self, images: Sequence[np.ndarray]) -> np.ndarray:
        """(images, 7, 7, channels) of BGR images. Cells have unit length, like probabilities."""
        side = CELLS * 2**POOLINGS
        pixels = standardise([resize(image, (side, side)) for image in images], self._device)
        cells = self._net(pixels.to(self._dtype)).float()
        return nn.functional.normalize(cells).permute(0, 2, 3, 1).cpu().numpy()


def _read(path: Path) -> nn.Sequential:
    """The weights are numbered by layer, so the gaps in their numbers show where pooling is."""
    net = nn.Sequential()
    try:
        with safe_open(path, "pt") as file:
            names = " ".join(file.keys())
            numbers = sorted(map(int, re.findall(r"features\.(\d+)\.weight", names)))
            for number in numbers:
                weight, bias = (
                    file.get_tensor(f"features.{number}.{k}") for k in ("weight", "bias")
                )
                convolution = nn.Conv2d(weight.shape[1], len(weight), 3, padding=1)
                convolution.load_state_dict({"weight": weight, "bias": bias})
                net.extend(
                    [convolution, nn.ReLU(), *[nn.MaxPool2d(2)] * (number + 2 not in numbers)]
                )
    except (OSError, SafetensorError, RuntimeError, IndexError) as error:
        raise InputError(f"{path}: cannot be read as a VGG without batch norm ({error})") from error
    if sum(isinstance(layer, nn.MaxPool2d) for layer in net) != POOLINGS:
        raise InputError(f"{path}: is not a VGG network, with {POOLINGS} poolings")
    return net
