"""Where data sets lie, and the part that each plays."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from gazeact.config.section import Section

STAND_INS = ("boxes", "predicted")


class Dataset(Section):
    """One data set on disk."""

    layout: Literal["ucf_sports", "hollywood2", "fixation_maps", "table"]
    root: Path
    gaze: str | None = None  # recordings, or a stand-in; by default what the layout itself holds
    fps: PositiveFloat | None = None  # of clips stored as folders of frames
    sigma: PositiveFloat = 20  # blur of the gaze map, in pixels of the clip
    shrink: Annotated[float, Field(ge=1)] = 1  # 2 extracts local descriptors at half size


class Use(Section):
    """The data set that plays each part."""

    actions: str | None = None
    video_saliency: str | None = None
    pruning: str | None = None
