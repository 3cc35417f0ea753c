"""The base of every group of settings."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

# The name of a data set or network, which becomes part of a path.
Name = Annotated[str, StringConstraints(pattern=r"^\w[\w-]*$")]


class Section(BaseModel):
    """Settings that are frozen, finite and free of unknown keys."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        validate_default=True,  # so that 20 and 20.0 are one setting
    )
