"""What a data set's clips must offer for the part that it plays."""

from collections.abc import Sequence

from gazeact.datasets.records import Clip
from gazeact.errors import InputError


def check_splits(name: str, clips: Sequence[Clip]) -> None:
    """There must be something to train on and something to test."""
    for split in ("train", "test"):
        if not any(clip.split == split for clip in clips):
            raise InputError(f"datasets.{name}: no clip is in the {split} split")


def check_images(name: str, clips: Sequence[Clip]) -> None:
    """Each clip must be one picture."""
    for clip in clips:
        if not clip.is_image:
            raise InputError(f"{clip.path}: not an image, but {name} is in use.image_saliency")


def check_classes(name: str, clips: Sequence[Clip], may_lack_labels: bool) -> None:
    """There must be classes to tell apart, each with a training clip."""
    training = [clip for clip in clips if clip.split == "train"]
    trained = {label for clip in training for label in clip.labels}
    several = any(len(clip.labels) > 1 for clip in clips)
    for clip in clips:
        if not clip.labels and not (several or may_lack_labels):
            raise InputError(f"datasets.{name}: clip {clip.name!r} ({clip.path}) has no label")
        for label in set(clip.labels) - trained:
            raise InputError(
                f"datasets.{name}: class {label!r} of {clip.name!r} ({clip.path}) "
                "has no training clip"
            )
    if len(trained) < 2:
        raise InputError(f"datasets.{name}: recognition needs at least two classes")
    if len({clip.group for clip in training}) < 2:
        raise InputError(f"datasets.{name}: cross-validation needs two groups of training clips")


def check_unseen(name: str, clips: Sequence[Clip], teacher: str, taught: Sequence[Clip]) -> None:
    """A model that is trained on another data set must not learn from this one's test clips."""
    seen = {clip.path.resolve() for clip in taught if clip.split == "train"}
    for clip in clips:
        if clip.split == "test" and clip.path.resolve() in seen:
            raise InputError(f"{clip.path}: is a test clip of {name}, but trains on {teacher}")
