import h5py
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gazeact.config.networks import Architecture
from gazeact.config.thesis import View
from gazeact.cuboids import cut
from gazeact.footage import Footage, Geometry, open_footage, write_footage
from gazeact.gaze.points import make_points
from gazeact.inference import Classifier
from gazeact.networks.model import CuboidNet
from gazeact.sampling import SALIENCY_CLASSES, saliency_examples, write_cuboids
from gazeact.storage import write_hdf5
from gazeact.video import Frame
from gazeact.views import channels, show


@given(st.integers(1, 14), st.tuples(*[st.integers(1, 10)] * 3), st.integers(0, 1000))
def test_cuboids_equal_clamped_indexing(length, cuboid, seed):
    rng = np.random.default_rng(seed)
    clip = rng.integers(256, size=(length, 6, 9, 2), dtype=np.uint8)
    points = make_points(*(rng.integers(extent, size=5) for extent in (length, 9, 6)))
    for point, block in zip(points, np.concatenate(list(cut(clip, points, cuboid))), strict=True):
        spans = zip(("frame", "y", "x"), cuboid[::-1], clip.shape, strict=False)
        index = [(point[a] - n // 2 + np.arange(n)).clip(0, end - 1) for a, n, end in spans]
        np.testing.assert_array_equal(block, clip[np.ix_(*index)])


@given(
    st.builds(
        View,
        colour=st.booleans(),
        motion=st.booleans(),
        normalisation=st.sampled_from(["none", "contrast"]),
    )
)
def test_a_flat_still_grey_clip_is_shown_as_neutral(view):
    shown = np.stack(list(show(np.full((2, 8, 8, 3), 128, np.uint8), view)))
    assert shown.shape == (2, 8, 8, channels(view))
    assert (shown == 128).all()


def test_the_motion_channel_is_the_signed_root_of_the_change():
    frames = [np.full((4, 4, 3), level, np.uint8) for level in (100, 109, 105)]
    assert [frame[0, 0, -1] for frame in show(frames, View())] == [128, 176, 96]


def test_dense_maps_equal_cuboids_cut_at_their_points():
    view = View(colour=True, normalisation="contrast", motion=True)
    net = CuboidNet(Architecture(filters=(3, 4), hidden=5), channels(view), "ab")
    torch.nn.init.normal_(net.output_weight, generator=torch.Generator().manual_seed(0))
    classifier = Classifier(net, view, "cpu", "float32")
    clip = np.random.default_rng(0).integers(256, size=(7, 24, 32, 3), dtype=np.uint8)
    points = make_points(*np.meshgrid(range(7), range(2, 32, 4), range(2, 24, 4), indexing="ij"))
    maps = np.stack(list(classifier.everywhere(clip, 4)))
    dense = maps[points["frame"], points["y"] // 4, points["x"] // 4]
    np.testing.assert_allclose(dense, classifier.at(clip, points), atol=1e-5)
    assert dense[:, 0].std() > 0.01


def test_training_cuboids_carry_their_labels_and_mirror_images(tmp_path):
    frames = np.zeros((4, 30, 60, 3), np.uint8)
    frames[:, 10, 10:12] = 255
    clip = Footage(frames, Geometry(np.arange(5.0), (60, 30), (60, 30)))
    points = make_points(range(4), 10, 10)
    examples = [saliency_examples(clip, points, 3, 10, np.random.default_rng(0))]
    view = View(colour=False, normalisation="none", motion=False)
    with h5py.File(tmp_path / "cuboids.h5", "w") as file:
        write_cuboids(file, examples, SALIENCY_CLASSES, (3, 1, 1), view, mirror=True)
        found = zip(
            file["labels"][:].tolist(), file["cuboids"][:, 0, 0, :, 0].tolist(), strict=True
        )
        assert (
            sorted(found)
            == [(0, [0] * 3)] * 6 + [(1, [0, 255, 255])] * 3 + [(1, [255, 255, 0])] * 3
        )


def test_footage_has_square_pixels_and_keeps_its_name_and_timing(tmp_path):
    frames = [Frame(np.zeros((40, 50, 3), np.uint8), time, 0.25, 2.0) for time in (0, 0.1)]
    with write_hdf5(tmp_path / "b.h5", "frames", {}) as file:
        write_footage(file, "a/é 1%", frames, height=20)
    with open_footage([tmp_path / "b.h5"]) as footage:
        clip = footage["a/é 1%"]
        assert clip.frames.shape == (2, 20, 50, 3)
    assert clip.geometry.edges == pytest.approx([0, 0.1, 0.35])
    assert clip.geometry.scale.tolist() == [1, 0.5]
