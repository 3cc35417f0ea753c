"""The splits, classes and groups of a data set, as arrays."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from gazeact.datasets.records import Clip
from gazeact.storage import atomic, check_header, header


@dataclass(frozen=True)
class Labels:
    """What is known of some clips apart from their pixels and gaze."""

    clips: np.ndarray  # names
    splits: np.ndarray
    groups: np.ndarray
    targets: np.ndarray  # (clips, classes), boolean
    classes: list[str]
    metric: str  # how recognition is scored on the whole data set

    @classmethod
    def of(cls, clips: Sequence[Clip], ranked: bool = False) -> Self:
        """The labels of a whole data set, scored by mAP if `ranked` or multi-label."""
        classes = sorted({label for clip in clips for label in clip.labels})
        single = all(len(clip.labels) == 1 for clip in clips)
        return cls(
            np.array([clip.name for clip in clips]),
            np.array([clip.split for clip in clips]),
            np.array([clip.group for clip in clips]),
            np.array([[name in clip.labels for name in classes] for clip in clips], bool),
            classes,
            "mean_class_accuracy" if single and not ranked else "map",
        )

    def __getitem__(self, rows: np.ndarray) -> Self:
        columns = ("clips", "splits", "groups", "targets")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    @property
    def train(self) -> Self:
        """The training clips."""
        return self[self.splits == "train"]

    @property
    def test(self) -> Self:
        """The test clips."""
        return self[self.splits == "test"]

    @property
    def multi_label(self) -> bool:
        """Whether a clip has no label or several."""
        return bool((self.targets.sum(axis=1) != 1).any())

    def save(self, path: Path, settings: dict[str, Any]) -> None:
        """Write as JSON."""
        content = header("labels", settings) | vars(self)
        with atomic(path) as scratch:
            scratch.write_text(json.dumps(content, default=np.ndarray.tolist))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        content = json.loads(path.read_bytes())
        check_header(path, content, "labels")
        clips, splits, groups = (np.array(content[name]) for name in ("clips", "splits", "groups"))
        targets = np.array(content["targets"], bool)
        return cls(clips, splits, groups, targets, content["classes"], content["metric"])
