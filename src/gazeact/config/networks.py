"""The shape of a cuboid network, and how it is trained."""

from typing import Literal, Self

from pydantic import PositiveFloat, PositiveInt, model_validator

from gazeact.config.section import Section

Extent = tuple[PositiveInt, PositiveInt, PositiveInt]  # width, height, frames
Precision = Literal["auto", "float32", "bfloat16"]


class Architecture(Section):
    """Blocks of convolution, tanh and spatial max pooling, then a tanh layer and a softmax."""

    cuboid: Extent = (21, 21, 10)
    kernels: tuple[Extent, ...] = ((4, 4, 3), (2, 2, 3))
    pools: tuple[PositiveInt, ...] = (2, 2)
    filters: tuple[PositiveInt, ...] = (50, 100)
    hidden: PositiveInt = 50

    @model_validator(mode="after")
    def _blocks_fit(self) -> Self:
        if not len(self.kernels) == len(self.pools) == len(self.filters) > 0:
            raise ValueError("kernels, pools and filters need one entry for each block")
        width, height, frames = self.cuboid
        for (across, down, deep), pool in zip(self.kernels, self.pools, strict=True):
            width, height = (width - across + 1) // pool, (height - down + 1) // pool
            frames -= deep - 1
            if min(width, height, frames) < 1:
                raise ValueError("the cuboid is too small for these kernels and pools")
        return self


class Training(Section):
    """Plain stochastic gradient descent on the mean cross-entropy."""

    batch_size: PositiveInt = 200
    learning_rate: PositiveFloat = 0.05
    epochs: PositiveInt = 30
