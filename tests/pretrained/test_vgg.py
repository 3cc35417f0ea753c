import numpy as np
import pytest
import torch
from pretrained.tiny_networks import write_vgg
from safetensors.torch import save_file

from gazeact.errors import InputError
from gazeact.pretrained.hub import weight_files
from gazeact.pretrained.vgg import Vgg


def test_features_equal_the_plain_layers(tmp_path):
    layers = write_vgg(tmp_path)
    bgr = np.random.default_rng(0).integers(256, size=(2, 224, 224, 3), dtype=np.uint8)
    rgb = (bgr[..., ::-1] / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    cells = layers(torch.tensor(rgb).float().permute(0, 3, 1, 2)).detach().permute(0, 2, 3, 1)
    ours = Vgg(weight_files(str(tmp_path))[1], "cpu", "float32").features(list(bgr))
    assert ours.shape == (2, 7, 7, 6)
    np.testing.assert_allclose(ours, cells / cells.norm(dim=3, keepdim=True), atol=1e-5)


def test_other_files_are_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"needs config\.json"):
        weight_files(str(tmp_path))
    save_file({"conv1.weight": torch.ones(1)}, tmp_path / "resnet.safetensors")
    (tmp_path / "cut.safetensors").write_bytes(b"\1\2")
    for name in ("resnet", "cut"):
        with pytest.raises(InputError, match=f"{name}.safetensors: .* VGG"):
            Vgg(tmp_path / f"{name}.safetensors")
