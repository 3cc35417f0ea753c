import numpy as np
import pytest
import safetensors.torch
import torch
from networks.reference import ARCHITECTURES, TINY, PlainNet, random_cuboids, random_net

from gazeact import storage
from gazeact.errors import InputError
from gazeact.networks.model import CuboidNet, load, predict, save


@pytest.mark.parametrize("name", ARCHITECTURES)
@pytest.mark.parametrize("channels", [1, 4])
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-5), ("bfloat16", 1e-2)])
def test_predictions_match_plain_layers(name, channels, precision, tolerance):
    net = random_net(ARCHITECTURES[name], channels)
    cuboids = random_cuboids(net, 3)
    found = predict(net, cuboids, precision=precision)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, PlainNet(net).predict(cuboids), atol=tolerance)


def test_predict_takes_any_number_of_cuboids_in_any_layout():
    net = random_net(TINY)
    cuboids = random_cuboids(net, 60)[:, :, :, ::-1]
    expected = PlainNet(net).predict(cuboids.copy())
    np.testing.assert_allclose(predict(net, cuboids, precision="float32"), expected, atol=1e-5)
    assert predict(net, cuboids[:0]).shape == (0, 3)


def test_cuboids_of_another_size_or_type_are_refused():
    net = random_net(TINY)
    cuboids = random_cuboids(net, 2)
    for wrong in (cuboids[:, 1:], cuboids / 255):
        with pytest.raises(ValueError, match="expected uint8 cuboids"):
            predict(net, wrong)


def test_a_missing_gpu_is_reported(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    net = random_net(TINY)
    with pytest.raises(InputError, match="no CUDA device"):
        predict(net, random_cuboids(net, 1), device="cuda")


def test_the_seed_decides_the_first_weights():
    first, again, other = (CuboidNet(TINY, 1, "ab", seed).hidden.weight for seed in (0, 0, 1))
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_a_saved_network_loads_whole(tmp_path):
    net, path = random_net(TINY, channels=3), tmp_path / "net.safetensors"
    history = [{"epoch": 1, "loss": 0.5, "accuracy": 0.75}]
    save(net, path, {"height": 120}, history)
    loaded = load(path)
    assert (loaded.architecture, loaded.channels, loaded.classes) == (TINY, 3, net.classes)
    assert (loaded.settings, loaded.history) == ({"height": 120}, history)
    cuboids = random_cuboids(net, 4)
    np.testing.assert_array_equal(predict(loaded, cuboids), predict(net, cuboids))


@pytest.mark.parametrize("fault", ["missing", "truncated", "foreign", "incomplete"])
def test_a_bad_file_is_named(tmp_path, fault):
    path = tmp_path / "bad.safetensors"
    if fault == "truncated":
        save(random_net(TINY), path, {}, [])
        path.write_bytes(path.read_bytes()[:-10])
    elif fault != "missing":
        metadata = storage.header("network", {}) if fault == "incomplete" else None
        safetensors.torch.save_file({"weight": torch.zeros(1)}, path, metadata)
    with pytest.raises(InputError, match=path.name):
        load(path)
