import logging

import h5py
import numpy as np
import pytest
import torch
from networks.reference import (
    ARCHITECTURES,
    TINY,
    PlainNet,
    drifting_gratings,
    plain_parameters,
    random_cuboids,
    random_net,
)

from gazeact.config.networks import Training
from gazeact.networks.model import CuboidNet, predict
from gazeact.networks.training import train

TRAINING = Training(batch_size=80, epochs=3)
CUBOIDS, LABELS = drifting_gratings(random_net(TINY), 190, seed=0)


def run(cuboids=CUBOIDS, seed=0, training=TRAINING, **options):
    """The history and the exact weights that training ends with."""
    net = random_net(TINY)
    history = train(net, cuboids, LABELS, training, seed=seed, device="cpu", **options)
    return history, [parameter.tolist() for parameter in net.parameters()]


class Watched:
    """Cuboids that count their reads, and are interrupted after `limit` of them."""

    shape, dtype = CUBOIDS.shape, CUBOIDS.dtype

    def __init__(self, limit=None):
        self.limit, self.reads = limit, []

    def __len__(self):
        return len(CUBOIDS)

    def __getitem__(self, batch):
        if len(self.reads) == self.limit:
            raise KeyboardInterrupt
        self.reads.append(len(batch))
        return CUBOIDS[batch]


@pytest.mark.parametrize("name", ARCHITECTURES)
@pytest.mark.parametrize("channels", [1, 3])
def test_updates_match_plain_layers(name, channels):
    net = random_net(ARCHITECTURES[name], channels)
    plain, cuboids, labels = PlainNet(net), random_cuboids(net, 5), np.arange(5) % 3
    training = Training(batch_size=3, epochs=1)
    (epoch,) = train(net, cuboids, labels, training, seed=0, device="cpu", precision="float32")
    assert [epoch["loss"]] == pytest.approx(plain.fit(cuboids, labels, training, seed=0), rel=1e-4)
    torch.testing.assert_close(list(plain_parameters(net)), list(plain.parameters()))


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("bfloat16", 3e-2)])
def test_it_learns_as_plain_layers_do(precision, tolerance):
    net, training = CuboidNet(TINY, 1, "abc"), Training(batch_size=60, epochs=20)
    expected = PlainNet(net).fit(CUBOIDS, LABELS, training, seed=0)
    history = train(net, CUBOIDS, LABELS, training, seed=0, precision=precision)
    assert [epoch["loss"] for epoch in history] == pytest.approx(expected, rel=tolerance)
    assert history[-1]["accuracy"] > 0.9
    cuboids, labels = drifting_gratings(net, 100, seed=1)
    assert np.mean(predict(net, cuboids).argmax(1) == labels) > 0.9


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_threads_do_not_change_the_result(precision):
    torch.set_num_threads(2)
    assert run(threads=1, precision=precision) == run(threads=3, precision=precision)
    assert torch.get_num_threads() == 2


def test_the_seed_changes_the_result():
    assert run(seed=0) != run(seed=1)


def test_an_hdf5_data_set_trains_like_an_array(tmp_path):
    with h5py.File(tmp_path / "cuboids.h5", "w") as file:
        assert run(file.create_dataset("cuboids", data=CUBOIDS)) == run()


def test_resuming_equals_an_unbroken_run(tmp_path):
    checkpoint = tmp_path / "checkpoint.safetensors"
    with pytest.raises(KeyboardInterrupt):
        run(Watched(limit=7), checkpoint=checkpoint, key="a")
    rest = Watched()
    assert run(rest, checkpoint=checkpoint, key="a") == run()
    assert rest.reads == [80, 80, 30]


@pytest.mark.parametrize("other", [{"key": "b"}, {"seed": 1}, {"training": Training(epochs=1)}])
def test_a_checkpoint_of_another_run_is_ignored(tmp_path, other):
    checkpoint, cuboids = tmp_path / "checkpoint.safetensors", Watched()
    run(checkpoint=checkpoint, **other)
    assert run(cuboids, checkpoint=checkpoint) == run()
    assert len(cuboids.reads) == 9


def test_a_damaged_checkpoint_is_ignored(tmp_path):
    checkpoint = tmp_path / "checkpoint.safetensors"
    checkpoint.write_bytes(b"damaged")
    assert run(checkpoint=checkpoint) == run()


def test_each_epoch_is_logged(caplog):
    with caplog.at_level(logging.INFO, "gazeact"):
        history, _ = run()
    assert [epoch["epoch"] for epoch in history] == [1, 2, 3]
    assert [line[:9] for line in caplog.messages] == ["epoch 1/3", "epoch 2/3", "epoch 3/3"]


def test_every_cuboid_needs_a_label():
    with pytest.raises(ValueError, match="10 cuboids with 190 labels"):
        run(CUBOIDS[:10])
