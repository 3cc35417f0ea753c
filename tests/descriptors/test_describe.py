import os

import cv2
import h5py
import numpy as np
import pytest
from descriptors import plain
from scipy.spatial.distance import pdist

from gazeact.cli import main
from gazeact.demo.scene import random_scene
from gazeact.demo.write import write_avi
from gazeact.descriptors.describe import describe, describe_to_file, make_extractor
from gazeact.descriptors.drawing import paths
from gazeact.descriptors.store import read_descriptors
from gazeact.errors import InputError
from gazeact.video import read_frames

EXTRACTORS = {
    "exact": make_extractor(),
    "fast": make_extractor(preset="fast"),
    "odd": make_extractor(length=7, time_cells=2, cells=3, patch=20, stride=4, gap=2, scales=2),
    "hoghof": make_extractor("hoghof"),
    "isa": make_extractor("isa"),
}
each_extractor = pytest.mark.parametrize("extractor", EXTRACTORS.values(), ids=EXTRACTORS)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "run.avi"
    write_avi(path, random_scene("run", 30, np.random.default_rng(0)))
    return path


def assert_same(a, b, atol=0):
    assert len(a) > 0
    np.testing.assert_allclose(a.info, b.info, rtol=1e-6 * bool(atol))
    for name in a.channels:
        np.testing.assert_allclose(a.channels[name], b.channels[name], atol=atol)


@pytest.mark.parametrize("preset", ["exact", "fast"])
@pytest.mark.parametrize(("dx", "dy", "bin"), [(2, 0, 0), (2, 2, 1), (0, -2, 6)])
def test_translation_gives_its_shape_and_flow_bin_and_no_motion_boundary(dx, dy, bin, preset):
    found = describe(plain.sliding(dx, dy, size=(128, 160)), make_extractor(preset=preset))
    found = found[(np.abs(found.centres[:, :2] - 0.5) < 0.1).all(axis=1) & (found.info[:, 6] < 2.5)]
    typical = {name: np.median(values, axis=0) for name, values in found.channels.items()}
    direction = np.tile([dx, dy], 15) / np.hypot(dx, dy)
    np.testing.assert_allclose(typical["shape"], direction / 15, atol=0.003)
    assert typical["hof"].reshape(12, 9)[:, bin] == pytest.approx(0.5, abs=0.02)
    for name in ("mbhx", "mbhy"):  # with no boundary, only the floor of each bin is left
        np.testing.assert_allclose(typical[name], 32**-0.5, atol=0.05)
    moved = paths(found)[:, -1] - paths(found)[:, 0]
    assert np.median(moved, axis=0) == pytest.approx([15 * dx, 15 * dy], abs=1)


def test_hoghof_equals_plain_sums_over_its_block():
    frames = plain.sliding(1, 0, size=(54, 54))
    found = describe(frames, make_extractor("hoghof", scales=1))
    assert found.info[:, [0, 4]].tolist() == [[11, 11]] * 4 + [[16, 11]] * 4 + [[16, 16]] * 4
    assert found.info[5, 1:4].tolist() == [36, 18, 36]
    cells = [
        plain.cell_sums(plain.pixel_histograms(*plain.gradient(frame), 4, np.pi), 18, 0, 36, 3)
        for frame in frames[5:16]
    ]
    halves = np.array([sum(cells[:6]), sum(cells[6:])]) + 1
    expected = halves / halves.sum(axis=2, keepdims=True)
    np.testing.assert_allclose(found.channels["hog"][5], expected.ravel(), atol=1e-4)
    assert found.channels["hof"][5].reshape(18, 5)[:, 0].min() > 0.85


def test_a_still_clip_gives_no_track():
    assert len(describe(plain.sliding(0, 0))) == 0


@each_extractor
@pytest.mark.parametrize("shape", [(0, 64, 64), (1, 64, 64), (5, 64, 64), (20, 9, 300)])
def test_too_short_or_small_a_clip_gives_an_empty_record(tmp_path, extractor, shape):
    frames = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    assert describe_to_file(frames, tmp_path / "out.h5", extractor) == 0
    for record in (describe(frames, extractor), read_descriptors(tmp_path / "out.h5")):
        shapes = {name: values.shape for name, values in record.channels.items()}
        assert shapes == {name: (0, each.size) for name, each in extractor.channels.items()}


@each_extractor
def test_file_frames_and_threads_agree(video, extractor):
    frames = np.stack([frame.image for frame in read_frames(video)])
    assert_same(describe(video, extractor), describe(frames, extractor, threads=3))


@each_extractor
def test_stored_bytes_and_text_keep_the_values(video, tmp_path, extractor):
    exact = describe(video, extractor)
    describe_to_file(video, tmp_path / "out.h5", extractor, threads=2)
    stored = read_descriptors(tmp_path / "out.h5")
    np.testing.assert_array_equal(stored.info, exact.info)
    for name, values in exact.channels.items():
        change = pdist(stored.channels[name][::5]) / pdist(values[::5]).clip(1e-9) - 1
        assert np.median(np.abs(change)) < 0.01
    describe_to_file(video, tmp_path / "out.txt", extractor, format="text")
    expected = np.hstack([exact.info, *exact.channels.values()])
    np.testing.assert_allclose(np.loadtxt(tmp_path / "out.txt"), expected, atol=1e-6)


@each_extractor
def test_masking_first_equals_pruning_afterwards(video, extractor):
    mask = np.zeros((30, 1, 2), bool)
    mask[:12, :, 0] = mask[12:, :, 1] = True
    every = describe(video, extractor)
    x, frame = every.centres[:, 0], np.rint(every.centres[:, 2] * 60) // 2
    assert_same(describe(video, extractor, mask=mask), every[(x < 0.5) == (frame < 12)], atol=0.02)


def test_a_grey_mask_keeps_its_share():
    frames = plain.sliding(1, 1, length=35)
    kept = [describe(frames, mask=np.full((1, 1), 0.3), seed=seed) for seed in (0, 1)]
    assert len(kept[0]) / len(describe(frames)) == pytest.approx(0.3, abs=0.04)
    assert not np.array_equal(kept[0].info, kept[1].info)


def test_frames_of_another_type_are_refused():
    with pytest.raises(InputError, match="float64"):
        describe(np.zeros((20, 64, 64)))


def test_the_command_takes_the_originals_options(video, tmp_path, capfd):
    options = "-o - --format text -S 3 -E 20 -L 6 -t 1 -s 1 -A 1"
    main(["describe", str(video), *options.split()])
    rows = np.loadtxt(capfd.readouterr().out.splitlines())
    frames = [frame.image for frame in read_frames(video)][3:21]
    expected = describe(frames, make_extractor(length=6, time_cells=1, cells=1, scales=1))
    expected.info[:, 0] += 3
    assert rows.shape == (len(expected), 10 + 12 + 33)
    np.testing.assert_allclose(rows[:, :10], expected.info, atol=1e-6)


def test_the_command_masks_and_draws(video, tmp_path):
    out, mask, picture = (str(tmp_path / name) for name in ("out.h5", "mask.png", "tracks.png"))
    cv2.imwrite(mask, np.uint8([[255, 0]]))
    main(["describe", str(video), "-o", out, "--mask", mask, "--picture", picture])
    with h5py.File(out) as file:
        assert set(file) == {"info", "shape", "hog", "hof", "mbhx", "mbhy"}
        assert 0.4 < file["info"][:, 7].max() < 0.5
    red = cv2.inRange(cv2.imread(picture), (0, 0, 230), (90, 90, 255))
    assert red[:, :480].any()


@pytest.mark.parametrize("format", ["hdf5", "text"])
def test_a_truncated_video_is_named_and_leaves_no_file(video, tmp_path, format):
    cut = tmp_path / "cut.avi"
    cut.write_bytes(video.read_bytes()[:30_000])
    with pytest.raises(SystemExit, match=r"cut\.avi"):
        main(["describe", str(cut), "-o", str(tmp_path / "out"), "--format", format])
    assert list(tmp_path.iterdir()) == [cut]


def test_the_command_never_overwrites_its_video(video):
    with pytest.raises(SystemExit, match="also uses"):
        main(["describe", str(video), "-o", str(video)])


def test_a_faint_corner_of_a_large_frame_keeps_its_precision():
    frames = np.repeat(plain.texture(1080, 1920)[None], 3, axis=0)
    frames[:, 900:, 1700:] //= 64
    extractor, mask = make_extractor("hoghof", scales=1, durations=[2]), np.zeros((8, 8))
    mask[7, 7] = 1
    every = describe(frames, extractor)
    corner = every[(every.centres[:, :2] >= 0.875).all(axis=1)]
    assert_same(describe(frames, extractor, mask=mask), corner, atol=0.02)


def test_a_colour_mask_and_a_pipe_as_output_are_refused(video, tmp_path):
    with pytest.raises(InputError, match="mask"):
        describe(video, mask=np.ones((40, 40, 3)))
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a plain file"):
        describe_to_file(video, tmp_path / "pipe", format="text")
