"""How large a clip may be. Every reader of pictures checks here."""

from pathlib import Path

from gazeact.errors import InputError

MAX_IMAGE_PIXELS, MAX_VIDEO_PIXELS = 250_000_000, 100_000_000
MAX_ASPECT = 32  # frames are resized to a fixed height, so their width grows with this
MAX_FRAMES = 5_000_000
MAX_HOURS, MAX_FRAME_HOURS = 24, 1


def check_size(path: Path, width: int, height: int, most: int, pixel_aspect: float = 1) -> None:
    """Refuse a picture of over `most` pixels, or one that is shown as a sliver."""
    if width * height > most:
        raise InputError(
            f"{path}: {width}x{height} pixels is over the limit of {most // 10**6} megapixels; "
            "scale it down, with its gaze"
        )
    sides = (width * pixel_aspect, height)
    if max(sides) > MAX_ASPECT * min(sides):
        raise InputError(
            f"{path}: is shown as {sides[0]:.0f}x{height} pixels, "
            f"over the limit of {MAX_ASPECT} to 1 for the ratio of its sides"
        )


def check_length(path: Path, frames: int, seconds: float) -> None:
    """Refuse a clip that has, or says that it has, too many frames or seconds."""
    if frames > MAX_FRAMES:
        raise InputError(
            f"{path}: {frames:,} frames is over the limit of {MAX_FRAMES:,}; cut it into clips"
        )
    if seconds > MAX_HOURS * 3600:
        raise InputError(
            f"{path}: {seconds / 3600:.4g} hours is over the limit of {MAX_HOURS} hours; "
            "cut it into clips, or check its frame rate and time stamps"
        )


def check_duration(path: Path, index: int, seconds: float) -> None:
    """Refuse a frame that stays on screen for so long that its clock must be wrong."""
    if seconds > MAX_FRAME_HOURS * 3600:
        raise InputError(
            f"{path}: frame {index} lasts {seconds / 3600:.4g} hours, over the limit of "
            f"{MAX_FRAME_HOURS} hour; check the frame rate and the time stamps"
        )
