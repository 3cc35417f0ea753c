"""Where data sets lie, and the part that each plays."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveFloat, field_validator

from gazeact.config.images import Samplings
from gazeact.config.section import Section

STAND_INS = ("boxes", "predicted")


class Dataset(Section):
    """One data set on disk."""

    layout: Literal[
        "ucf_sports", "hollywood2", "olympic_sports", "mit1003", "toronto", "fixation_maps", "table"
    ]
    root: Path
    gaze: str | None = None  # recordings, or a stand-in; by default what the layout itself holds
    fps: PositiveFloat | None = None  # of clips stored as folders of frames
    sigma: PositiveFloat = 20  # blur of the gaze map, in pixels of the clip
    shrink: Annotated[float, Field(ge=1)] = 1  # 2 extracts local descriptors at half size
    samplings: Samplings | None = None  # in place of `images.samplings`


class Use(Section):
    """The data set that plays each part."""

    actions: str | None = None
    video_saliency: str | None = None
    transfer: str | None = None
    pruning: str | None = None
    image_saliency: tuple[str, ...] = ()

    @field_validator("image_saliency", mode="before")
    @classmethod
    def _one_or_several(cls, names: Any) -> Any:
        return [names] if isinstance(names, str) else names or ()

    def roles(self) -> list[tuple[str, str]]:
        """Each assigned part with its data set, once for each data set."""
        single = [(part, name) for part, name in self if isinstance(name, str)]
        return single + [("image_saliency", name) for name in dict.fromkeys(self.image_saliency)]
