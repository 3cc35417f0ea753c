"""The settings of the thesis's video pipeline. `config/config.yaml` explains each."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from gazeact.config.networks import Architecture, Extent, Training
from gazeact.config.section import Name, Section

Share = Annotated[float, Field(gt=0, lt=1)]


class Video(Section):
    height: Annotated[int, Field(ge=16, le=2160)] = 120


class StandIn(Section):
    points_per_frame: PositiveInt = 10


class View(Section):
    """What a network is shown of a frame."""

    colour: bool = True
    normalisation: Literal["none", "contrast"] = "contrast"
    motion: bool = True


class Sampling(Section):
    per_clip: PositiveInt = 300
    mirror: bool = True


class SaliencyNetwork(Section):
    architecture: Architecture
    training: Training


def _flat(cuboid: Extent) -> SaliencyNetwork:
    """Table 2's 2D network. Its first layer takes the cuboid's frames as channels."""
    kernels = ((4, 4, cuboid[2]), (2, 2, 1))
    return SaliencyNetwork(
        architecture=Architecture(
            cuboid=cuboid, kernels=kernels, pools=(2, 3), filters=(25, 50), hidden=10
        ),
        training=Training(learning_rate=0.01, epochs=20),
    )


def _shallow(filters: int, hidden: int, kernel: Extent = (4, 4, 3)) -> Architecture:
    return Architecture(kernels=(kernel,), pools=(2,), filters=(filters,), hidden=hidden)


class Family(Section):
    """Networks that share their training cuboids, one of which the later stages use."""

    network: Name
    networks: dict
    view: View = View()
    sampling: Sampling = Sampling()

    @field_validator("networks", mode="before")
    @classmethod
    def _drop_those_turned_off(cls, networks: Any) -> Any:
        if not isinstance(networks, dict):
            return networks
        return {
            name: network for name, network in networks.items() if str(network).lower() != "false"
        }

    @model_validator(mode="after")
    def _network_is_listed(self) -> Self:
        if self.network not in self.networks:
            raise ValueError(f"network {self.network!r} is not one of {', '.join(self.networks)}")
        return self


class Saliency(Family):
    network: Name = "3d_cuboids"
    sampling: Sampling = Sampling(per_clip=150)
    non_fixation_distance: PositiveFloat = 2
    networks: dict[Name, SaliencyNetwork] = {  # noqa: RUF012 (pydantic copies defaults)
        "2d_patches": _flat((31, 31, 1)),
        "2d_cuboids": _flat((21, 21, 10)),
        "3d_cuboids": SaliencyNetwork(
            architecture=Architecture(filters=(25, 50)), training=Training()
        ),
    }


class Actions(Family):
    network: Name = "network_0"
    training: Training = Training()
    out_of_fold: bool = False
    networks: dict[Name, Architecture] = {  # noqa: RUF012
        "network_0": Architecture(),
        "network_1": Architecture(filters=(50, 50)),
        "network_2": Architecture(filters=(25, 100)),
        "network_3": Architecture(hidden=25),
        "network_4": Architecture(hidden=100),
        "network_5": Architecture(filters=(25, 50)),
        "network_6": Architecture(filters=(50, 50), hidden=25),
        "network_7": _shallow(50, 50),
        "network_8": _shallow(50, 25),
        "network_9": _shallow(10, 50),
        "network_10": _shallow(50, 50, kernel=(8, 8, 5)),
    }


class Maps(Section):
    stride: PositiveInt = 4
    grid: Extent = (20, 10, 5)


class Voting(Section):
    threshold: Share = 0.5
    points_per_clip: PositiveInt = 1000


class LatentSvm(Section):
    lambdas: Annotated[tuple[NonNegativeFloat, ...], Field(min_length=1)] = (
        0, 2.5, 5, 7.5, 10, 15, 17.5, 20,
    )  # fmt: skip
    cs: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)] = (0.01, 0.1, 1)
    box: tuple[PositiveInt, PositiveInt] = (9, 9)
    widths: tuple[PositiveInt, ...] = ()
    heights: tuple[PositiveInt, ...] = ()
    pooling: tuple[PositiveInt, PositiveInt] | None = None
    boxes: PositiveInt = 1
    smoothness: NonNegativeFloat = 0
    folds: Annotated[int, Field(ge=2)] = 2
    iterations: PositiveInt = 10
    solver: Literal["exact", "sgd"] = "exact"

    @field_validator("lambdas", "cs", "widths", "heights")
    @classmethod
    def _in_order(cls, candidates: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(sorted(set(candidates)))

    @model_validator(mode="after")
    def _bins_fit(self) -> Self:
        widths, heights = self.sizes
        if self.pooling is None and len(widths) * len(heights) > 1:
            raise ValueError("boxes of several sizes need `pooling`")
        if self.pooling and (self.pooling[0] > widths[0] or self.pooling[1] > heights[0]):
            raise ValueError("`pooling` has more bins than the smallest box has cells")
        return self

    @property
    def sizes(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The candidate widths and heights."""
        return self.widths or self.box[:1], self.heights or self.box[1:]

    @property
    def largest(self) -> tuple[int, int]:
        """The width and height that a grid must hold."""
        widths, heights = self.sizes
        return max(widths), max(heights)


class SaliencyScores(Section):
    frames_per_clip: PositiveInt = 50
    smoothing: NonNegativeFloat = 1


class Intervals(Section):
    resamples: PositiveInt = 2000
    confidence: Share = 0.95


class Figures(Section):
    clips: PositiveInt = 6
