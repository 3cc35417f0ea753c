"""The networks in plain PyTorch layers, in the paper's order, to check and time the fast ones."""

import numpy as np
import torch
from torch import nn

from gazeact.config.networks import Architecture
from gazeact.networks.model import CuboidNet

ARCHITECTURES = {
    "default": Architecture(),
    "2d": Architecture(
        cuboid=(31, 31, 1), kernels=((4, 4, 1), (2, 2, 1)), pools=(2, 3), filters=(5, 7)
    ),
    "2d_on_cuboids": Architecture(kernels=((4, 4, 10), (2, 2, 1)), pools=(2, 3), filters=(5, 7)),
    "one_block": Architecture(kernels=((8, 8, 5),), pools=(2,), filters=(6,)),
    "three_uneven_blocks": Architecture(
        cuboid=(20, 17, 5),
        kernels=((2, 3, 2), (3, 1, 1), (1, 2, 3)),
        pools=(3, 1, 2),
        filters=(3, 18, 4),
    ),
}
TINY = Architecture(cuboid=(9, 8, 4), kernels=((2, 3, 2), (2, 2, 2)), filters=(6, 8), hidden=12)


class PlainNet(nn.Sequential):
    """A copy of a `CuboidNet`, made of `Conv3d`, `MaxPool3d` and `Linear` layers."""

    def __init__(self, net):
        super().__init__()
        for block, pool in zip(net.blocks, net.architecture.pools, strict=True):
            filters, *kernel, channels = block.weight.shape
            self.append(nn.Conv3d(channels, filters, kernel))
            self.extend([nn.Tanh(), nn.MaxPool3d((1, pool, pool))])
        units = net.architecture.hidden
        self.extend([nn.Flatten(), nn.Linear(net.hidden.weight[0].numel(), units), nn.Tanh()])
        self.append(nn.Linear(units, len(net.classes)))
        for mine, theirs in zip(self.parameters(), plain_parameters(net), strict=True):
            mine.data.copy_(theirs)

    def forward(self, cuboids):
        pixels = torch.from_numpy(cuboids).movedim(-1, 1)
        return super().forward((pixels.float().contiguous() - 128) / 64)

    @torch.no_grad()
    def predict(self, cuboids, batch_size=200):
        starts = range(0, len(cuboids), batch_size)
        return np.concatenate([self(cuboids[i : i + batch_size]).softmax(-1) for i in starts])

    def fit(self, cuboids, labels, training, seed):
        """Train on the batches that `train` draws from `seed`. Returns each epoch's mean loss."""
        optimiser = torch.optim.SGD(self.parameters(), training.learning_rate)
        losses = np.zeros(training.epochs)
        for epoch in range(1, training.epochs + 1):
            order = np.random.default_rng([seed, epoch]).permutation(len(labels))
            for start in range(0, len(order), training.batch_size):
                batch = order[start : start + training.batch_size]
                loss = nn.functional.cross_entropy(
                    self(cuboids[batch]), torch.tensor(labels[batch])
                )
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                losses[epoch - 1] += loss.item() * len(batch) / len(labels)
        return losses


def plain_parameters(net):
    """A `CuboidNet`'s parameters, in the order and layout of `PlainNet`'s."""
    for block in net.blocks:
        yield from (block.weight.movedim(-1, 1), block.bias)
    yield from (net.hidden.weight.movedim(-1, 1).flatten(1), net.hidden.bias)
    yield from (net.output_weight, net.output_bias)


def random_net(architecture, channels=1, classes=3):
    """A network with no parameter left at zero, so that each one shows in its output."""
    net = CuboidNet(architecture, channels, [f"class {index}" for index in range(classes)])
    random = torch.Generator().manual_seed(1)
    for parameter in net.parameters():
        if not parameter.any():
            parameter.data.normal_(0, 0.2, generator=random)
    return net


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)


def random_cuboids(net, count):
    return noise(count, *reversed(net.architecture.cuboid), net.channels)


def drifting_gratings(net, count, seed):
    """Noisy cuboids and their labels. The class is the direction in which a grating drifts."""
    random = np.random.default_rng(seed)
    labels = np.arange(count) % len(net.classes)
    angle = (2 * np.pi * labels / len(net.classes)).reshape(-1, 1, 1, 1, 1)
    t, y, x, _ = np.indices((*reversed(net.architecture.cuboid), net.channels))
    phase = random.uniform(0, np.pi / 2, angle.shape)
    wave = np.sin(x * np.cos(angle) + y * np.sin(angle) - t + phase)
    return random.normal(128 + 80 * wave, 40).clip(0, 255).astype(np.uint8), labels


def cut_grid(clip, frame, stride, architecture):
    """The cuboids `(h, w, T, H, W, C)` that one frame's dense map stands for."""

    def span(centre, size, axis):
        return (np.arange(size) + centre - size // 2).clip(0, clip.shape[axis] - 1)

    width, height, depth = architecture.cuboid
    rows = [span(y + stride // 2, height, 1) for y in range(0, clip.shape[1], stride)]
    columns = [span(x + stride // 2, width, 2) for x in range(0, clip.shape[2], stride)]
    return np.array([[clip[np.ix_(span(frame, depth, 0), y, x)] for x in columns] for y in rows])
