"""What a leaderboard is made from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gazeact.reporting.provenance import Provenance


@dataclass(frozen=True)
class Entry:
    """A stored result, named for its method unless it holds several."""

    kind: Literal["saliency", "predictions", "boxes", "sweep"]
    path: Path
    labels: Path
    provenance: Provenance
    table: str = "leaderboard"  # that of the papers, for `published`
    prefix: str = ""  # before the method's name
    metric: str | None = None  # by default the data set's own
