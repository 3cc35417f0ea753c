"""The settings of Vig, Dorr and Cox's study. `config/config.yaml` explains each."""

from typing import Annotated, Literal, get_args

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_validator

from gazeact.config.section import Section

Kind = Literal["trajectories", "hoghof", "isa"]
Mask = Literal[
    "central", "peripheral", "analytical", "random", "empirical", "offset_empirical", "learned"
]
MASKS = get_args(Mask)
GAZE_MASKS = ("empirical", "offset_empirical")
COMBINATIONS = ("mask_only", "concatenation", "mkl")


class Encoding(Section):
    words: Annotated[int, Field(ge=1, le=65_535)] = 4000
    isa_words: Annotated[int, Field(ge=1, le=65_535)] = 3000
    gaussians: PositiveInt = 64
    samples: PositiveInt = 100_000
    starts: PositiveInt = 8
    c: PositiveFloat = 100


class Pruning(Section):
    descriptors: Annotated[tuple[Kind, ...], Field(min_length=1)] = get_args(Kind)
    masks: tuple[Mask, ...] = MASKS
    coverages: tuple[Annotated[float, Field(ge=0.001, le=1)], ...] = (0.1, 0.3, 0.5, 0.7, 0.9)
    encoder: Literal["words", "fisher"] = "words"
    codebook: Literal["shared", "per_mask"] = "shared"
    weibull_shape: PositiveFloat = 20
    gaze_frames: NonNegativeFloat = 3
    folds: Annotated[int, Field(ge=2)] = 3
    average_precision: Literal["uninterpolated", "eleven_point"] = "uninterpolated"
    timed_clips: PositiveInt = 3

    @field_validator("descriptors", "masks", "coverages")
    @classmethod
    def _once_each(cls, values: tuple) -> tuple:
        return tuple(dict.fromkeys(values))
