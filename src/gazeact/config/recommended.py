"""The settings of the recommended models. `config/config.yaml` explains each."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from gazeact.config.section import Section
from gazeact.config.thesis import LatentSvm

# The recogniser, and its ablations, by how each weights the places of a frame.
WEIGHTINGS = {"recommended": "learned", "central_weights": "central", "uniform_weights": "uniform"}
GRID = (24, 16)  # cells across and down, on which boxes lie
EVERY = 16  # frames between those that the backbone sees, for saliency maps
Shares = Annotated[tuple[NonNegativeFloat, ...], Field(min_length=1)]


class Backbone(Section):
    name: str = "facebook/dinov2-small"
    depths: tuple[Annotated[float, Field(gt=0, lt=1)], ...] = (0.5, 0.75)
    patches: Annotated[int, Field(ge=16, le=4096)] = 448
    image_patches: Annotated[int, Field(ge=16, le=4096)] = 768
    seconds: PositiveFloat = 0.5


class ReadoutTraining(Section):
    epochs: PositiveInt
    learning_rate: PositiveFloat


class ReadoutSettings(Section):
    hidden: PositiveInt = 64
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.25
    training: ReadoutTraining = ReadoutTraining(epochs=6, learning_rate=0.002)
    start_from_images: bool = True
    continuing: ReadoutTraining = ReadoutTraining(epochs=2, learning_rate=0.0005)


class Fusion(Section):
    gist: Shares = (0, 0.5, 1)
    motion: Shares = (0, 1, 3, 8)
    ridges: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)] = (0.1, 0.3, 1)
    folds: Annotated[int, Field(ge=2)] = 5
    repeats: PositiveInt = 4


class Recommended(Section):
    backbone: Backbone = Backbone()
    readout: ReadoutSettings = ReadoutSettings()
    fusion: Fusion = Fusion()
    frames: PositiveInt = 5
    latent_svm: LatentSvm = LatentSvm(
        lambdas=(1, 5, 20),
        cs=(0.1, 1),
        widths=(2, 3, 4, 5, 6, 8, 10, 13, 16, 20),
        heights=(3, 4, 5, 6, 8, 10, 12, 14, 16),
        pooling=(1, 2),
        smoothness=0.1,
        iterations=3,
    )

    @model_validator(mode="after")
    def _boxes_fit(self) -> Self:
        if any(side > cells for side, cells in zip(self.latent_svm.largest, GRID, strict=True)):
            raise ValueError(f"latent_svm: a box is larger than the {GRID[0]}×{GRID[1]} grid")
        return self
