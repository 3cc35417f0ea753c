"""The settings of table 3's models of image saliency. `config/config.yaml` explains each."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from gazeact.config.networks import Architecture, Training
from gazeact.config.section import Section
from gazeact.config.thesis import Sampling, View

IMAGE_METHODS = ("tica_svm", "learned_pooling", "cnn_2d")
Samplings = Annotated[tuple[Literal["20/70", "1/70", "fixations"], ...], Field(min_length=1)]


def model_name(method: str, sampling: str) -> str:
    """What the files of a method trained by a protocol are called, such as `cnn_2d-20-70`."""
    return f"{method}-{sampling.replace('/', '-')}"


class Tica(Section):
    patch: Annotated[int, Field(ge=3, le=63)] = 41
    colour: bool = True
    lattice: Annotated[int, Field(ge=2)] = 16
    neighbourhood: PositiveInt = 5
    patches: PositiveInt = 50_000
    iterations: PositiveInt = 300

    @property
    def view(self) -> View:
        """Plain pixels, since whitening is the normalisation."""
        return View(colour=self.colour, normalisation="none", motion=False)

    @model_validator(mode="after")
    def _sizes_fit(self) -> Self:
        if not (self.patch % 2 and self.neighbourhood % 2):
            raise ValueError("patch and neighbourhood must be odd")
        if self.neighbourhood >= self.lattice:
            raise ValueError("the neighbourhood must be smaller than the lattice")
        if self.lattice**2 >= self.patch**2 * (3 if self.colour else 1):
            raise ValueError("the lattice must have fewer filters than a patch has values")
        return self


class PatchSvm(Section):
    cs: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)] = (0.001, 0.01, 0.1)
    folds: Annotated[int, Field(ge=2)] = 3
    alternations: PositiveInt = 3
    steps: PositiveInt = 100


class PatchNetwork(Section):
    view: View = View(motion=False)
    architecture: Architecture = Architecture(
        cuboid=(31, 31, 1),
        kernels=((4, 4, 1), (2, 2, 1)),
        pools=(2, 3),
        filters=(25, 50),
        hidden=10,
    )
    training: Training = Training(learning_rate=0.01, epochs=20)


class Images(Section):
    height: Annotated[int, Field(ge=16, le=1080)] = 200
    samplings: Samplings = ("20/70", "1/70")
    sampling: Sampling = Sampling(per_clip=10)
    smoothing: NonNegativeFloat = 2
    tica: Tica = Tica()
    svm: PatchSvm = PatchSvm()
    cnn: PatchNetwork = PatchNetwork()

    @model_validator(mode="after")
    def _patches_fit(self) -> Self:
        if self.height <= max(self.tica.patch, *self.cnn.architecture.cuboid[:2]):
            raise ValueError("height must exceed tica.patch and cnn.architecture.cuboid")
        return self
