"""What a table's rows were measured on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provenance:
    """A data set, and what supervised the networks used on it."""

    dataset: str
    points: str  # `recorded`, `simulated`, `none`, or the stand-in `boxes` or `predicted`
    saliency: str | None = None  # what supervised saliency, if another data set did
    replication: bool = False  # the paper's own data, complete
    known_as: str = ""  # its name in the paper, where a table covers several data sets

    def gaze(self, uses_saliency: bool) -> str:
        """The `gaze` column of a row."""
        if self.saliency and (uses_saliency or self.points == "predicted"):
            return f"{self.points} (saliency: {self.saliency})"
        return self.points
