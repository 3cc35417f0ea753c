import cv2
import numpy as np
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.errors import InputError


def write_frames(folder, scale=1):
    """Two frames, with the pixels (3, 1) and then (4, 1) marked."""
    folder.mkdir(parents=True)
    for frame in range(2):
        image = np.zeros((4 * scale, 6 * scale), np.uint8)
        image[1, 3 + frame] = 255
        cv2.imwrite(str(folder / f"{frame}.{'png' if scale == 1 else 'jpg'}"), image)


@pytest.fixture
def spec(tmp_path):
    for kind in ("images", "fixation"):
        write_frames(tmp_path / "maps/testing/Kicking-Side-002" / kind)
    return Dataset(layout="fixation_maps", root=tmp_path / "maps")


def test_clips_and_pooled_gaze(spec):
    write_frames(spec.root / "training/0601/images")
    clips = read.read_clips(spec)
    assert [(clip.name, clip.split, clip.labels, clip.fps) for clip in clips] == [
        ("0601", "train", (), None),
        ("Kicking-Side_002", "test", ("Kicking",), 10),
    ]
    assert read.read_gaze(spec, clips).to_numpy().tolist() == [
        ["Kicking-Side_002", "pooled", 0, 0.1, 3, 1],
        ["Kicking-Side_002", "pooled", 0.1, 0.2, 4, 1],
    ]
    assert len(read.gaze_files(spec, clips)) == 2


def test_as_gaze_for_larger_ucf_frames(spec, tmp_path):
    write_frames(tmp_path / "ucf/Kicking-Side/002", scale=3)
    ucf = Dataset(layout="ucf_sports", root=tmp_path / "ucf", gaze=str(spec.root))
    gaze = read.read_gaze(ucf, read.read_clips(ucf))
    assert gaze[["x", "y"]].to_numpy().tolist() == [[10, 4], [13, 4]]

    write_frames(spec.root / "training/Lifting-003/fixation")
    with pytest.raises(InputError, match="clip 'Lifting_003' is not in the data set"):
        read.read_gaze(ucf, read.read_clips(ucf))


def test_a_missing_map_is_refused(spec):
    next(spec.root.glob("*/*/fixation/0.png")).unlink()
    with pytest.raises(InputError, match="1 fixation maps for 2 images"):
        read.read_gaze(spec, read.read_clips(spec))


def test_a_clip_in_both_splits_is_refused(spec):
    write_frames(spec.root / "training/Kicking-Side-002/images")
    with pytest.raises(InputError, match="clip 'Kicking-Side_002' is both"):
        read.read_clips(spec)
