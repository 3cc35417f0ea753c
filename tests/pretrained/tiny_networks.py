"""Folders of small random networks in the layouts of the pretrained ones."""

import torch
from safetensors.torch import save_file
from torch import nn


def write_vit(folder, family="dinov2"):
    """Returns the `transformers` model that was saved."""
    from transformers import AutoConfig, AutoModel

    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 4, "num_attention_heads": 3}
    sizes |= {"image_size": 32, "patch_size": 8, "intermediate_size": 64, "initializer_range": 0.1}
    model = AutoModel.from_config(AutoConfig.for_model(family, **sizes)).eval()
    model.save_pretrained(folder)
    return model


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
