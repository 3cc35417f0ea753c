import numpy as np
import pytest
import torch
from pretrained.tiny_networks import write_vgg, write_vit

from gazeact.errors import InputError
from gazeact.pretrained.vit import VisionTransformer

BGR = np.random.default_rng(0).integers(256, size=(24, 48, 3), dtype=np.uint8)
STANDARD = {
    "dinov2": (BGR[..., ::-1] / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225),
    "vit": BGR[..., ::-1] / 127.5 - 1,
}


@pytest.mark.parametrize("family", STANDARD)
def test_features_equal_those_of_transformers(tmp_path, family):
    reference = write_vit(tmp_path, family)
    options = {"interpolate_pos_encoding": True} if family == "vit" else {}
    pixels = torch.tensor(STANDARD[family]).float().permute(2, 0, 1)[None]
    with torch.no_grad():
        found = reference(pixels, output_hidden_states=True, **options)
    middle = torch.nn.functional.layer_norm(found.hidden_states[2], [48])
    expected = torch.cat([middle, found.last_hidden_state], dim=2)[0]

    patches, token = VisionTransformer(tmp_path, "cpu", "float32").features(BGR, 18, [0.5, 1])
    np.testing.assert_allclose(patches, expected[1:].reshape(3, 6, 96), atol=3e-3)
    np.testing.assert_allclose(token, expected[0, 48:], atol=3e-3)


def test_another_kind_of_network_is_refused_by_name(tmp_path):
    write_vgg(tmp_path / "vgg")
    with pytest.raises(InputError, match="vgg: not a DINOv2 or ViT"):
        VisionTransformer(tmp_path / "vgg")
