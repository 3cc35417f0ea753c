"""Where data sets lie, and the part that each plays."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, field_validator, model_validator

from gazeact.config.images import Samplings
from gazeact.config.section import Section

STAND_INS = ("boxes", "predicted")

Unit = Literal["s", "ms", "us", "ns"]


class Columns(Section):
    """The headings of a table of gaze."""

    clip: str = "clip"  # its name, or its file's
    subject: str = "subject"
    x: str = "x"
    y: str = "y"
    start: str = "start"
    end: str = "end"
    duration: str | None = None  # in place of `end`
    time: str | None = None  # of raw samples, in place of `start` and `end`
    onset: str | None = None  # the time of the clip's first frame
    event: str | None = None  # the kind of eye movement

    @property
    def headings(self) -> dict[str, str]:
        """Of the columns that are read."""
        unused = ("start", "end") if self.time else ("end",) if self.duration else ()
        return {name: text for name, text in self if text is not None and name not in unused}

    @model_validator(mode="after")
    def _one_timing(self) -> Self:
        ends = self.end != "end"
        if (self.duration and ends) or (
            self.time and (self.duration or ends or self.start != "start")
        ):
            raise ValueError("name either time, or start and end, or start and duration")
        if len({text.lower() for text in self.headings.values()}) < len(self.headings):
            raise ValueError("one column is named for two purposes")
        return self


class Export(Section):
    """How an eye tracker's table departs from `fixations.csv`."""

    columns: Columns = Columns()
    time: Unit = "s"
    duration: Unit | None = None  # by default that of `time`
    clock: Literal["clip", "first_row"] = "clip"  # which is time 0, for each clip and subject
    coordinates: Literal["pixels", "normalised", "screen"] = "pixels"
    screen: tuple[PositiveInt, PositiveInt] | None = None
    fit: Literal["letterbox", "stretch", "native"] = "letterbox"
    origin: Literal["top_left", "bottom_left", "centre"] = "top_left"
    lost: tuple[str, ...] = ()  # values of x and y, besides blanks, that stand for lost gaze
    fixation: str = "fixation"  # the value of `columns.event` that is kept
    ignore: tuple[str, ...] = ()  # stimuli that are not clips
    off_centre: bool = False  # vouches for gaze that lies in one corner

    @property
    def in_clip_pixels(self) -> bool:
        """Whether positions need no conversion."""
        return self.coordinates == "pixels" and self.origin == "top_left"

    @property
    def lost_numbers(self) -> list[float]:
        """The values of `lost` that match however the number is written."""
        return [float(value) for value in self.lost if value not in self.lost_words]

    @property
    def lost_words(self) -> list[str]:
        """The other values of `lost`."""
        return [text for text in self.lost if not re.fullmatch(r"-?\d+\.?\d*(e[-+]?\d+)?", text)]

    @field_validator("lost", "ignore", mode="before")
    @classmethod
    def _one_or_several(cls, values: Any) -> Any:
        return [values] if isinstance(values, str | int | float) else values

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.coordinates == "screen" and not self.screen:
            raise ValueError("coordinates: screen needs screen: [width, height]")
        if self.coordinates == "pixels" and self.screen:
            raise ValueError("screen needs coordinates: screen or normalised")
        if self.fit != "letterbox" and not self.screen:
            raise ValueError("fit needs screen: [width, height]")
        if self.duration and not self.columns.duration:
            raise ValueError("duration is the unit of columns.duration, which is not named")
        if self.clock == "first_row" and self.columns.onset:
            raise ValueError("set either clock or columns.onset")
        return self


class Dataset(Section):
    """One data set on disk."""

    layout: Literal[
        "ucf_sports", "hollywood2", "olympic_sports", "mit1003", "toronto", "fixation_maps", "table"
    ]
    root: Path
    gaze: str | None = None  # recordings, or a stand-in; by default what the layout itself holds
    export: Export | None = None  # how to read a table of gaze from an eye tracker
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
