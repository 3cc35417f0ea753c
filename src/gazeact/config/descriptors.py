"""The settings of the local descriptors. `config/config.yaml` explains each."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from gazeact.config.section import Section

KINDS = ("trajectories", "hoghof", "isa")
PRESETS: dict[str, dict[str, Any]] = {
    "exact": {"shrink": 1, "stride": 5, "patch": 32},
    "fast": {"shrink": 2, "stride": 3, "patch": 16},
}


class Trajectories(Section):
    """The preset fills in `shrink`, `stride` and `patch` if they are null."""

    preset: Literal["exact", "fast"] = "exact"
    shrink: Annotated[float, Field(ge=1)] | None = None
    stride: PositiveInt | None = None
    patch: Annotated[int, Field(ge=4, le=256)] | None = None
    length: Annotated[int, Field(ge=1, le=100)] = 15
    cells: Annotated[int, Field(ge=1, le=8)] = 2
    time_cells: PositiveInt = 3
    scales: PositiveInt = 8
    gap: PositiveInt = 1

    @model_validator(mode="after")
    def _cells_fit(self) -> Self:
        if self.time_cells > self.length or self.cells > self.chosen("patch"):
            raise ValueError("there are more cells than frames in a track or pixels in a patch")
        return self

    def chosen(self, name: str) -> Any:
        """A setting, or else the preset's."""
        return getattr(self, name) or PRESETS[self.preset][name]


class HogHof(Section):
    scales: PositiveInt = 6
    durations: Annotated[tuple[Annotated[int, Field(ge=2, le=100)], ...], Field(min_length=1)] = (
        11,
        16,
    )


class IsaTraining(Section):
    blocks: Annotated[int, Field(ge=1000)] = 200_000
    blocks_per_clip: PositiveInt = 1000
    iterations: PositiveInt = 200


class Descriptors(Section):
    trajectories: Trajectories = Trajectories()
    hoghof: HogHof = HogHof()
    isa: IsaTraining = IsaTraining()
