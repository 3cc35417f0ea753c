"""Folders of small random networks in the layouts of the pretrained ones."""

import torch
from safetensors.torch import save_file
from torch import nn


def write_vgg(folder):
    """Returns the layers, numbered as torchvision numbers them."""
    torch.manual_seed(0)
    layers, channels = [], 3
    for depth in (2, 1, 1, 1, 2):
        for _ in range(depth):
            layers += [nn.Conv2d(channels, 6, 3, padding=1), nn.ReLU()]
            nn.init.kaiming_normal_(layers[-2].weight)
            channels = 6
        layers.append(nn.MaxPool2d(2))
    net = nn.ModuleDict({"features": nn.Sequential(*layers)})
    folder.mkdir(parents=True, exist_ok=True)
    save_file(net.state_dict(), folder / "model.safetensors")
    (folder / "config.json").write_text("{}")
    return net["features"]
