from pathlib import Path

import cv2
import numpy as np
import pytest

from gazeact.errors import InputError
from gazeact.parallel import Workers
from gazeact.saliency.mapfile import map_names, stored_maps, write_maps
from gazeact.storage import read_hdf5, write_hdf5

MAPS = np.random.default_rng(0).random((3, 6, 8), np.float32)
HALVES = MAPS.astype(np.float16)


@pytest.mark.parametrize("name", ["café 100%.jpg", "day/a.avi"])
@pytest.mark.parametrize(
    ("frames", "still", "expected", "chunks"),
    [(1, True, MAPS[0], (6, 8)), (1, False, HALVES[:1], (1, 6, 8)), (3, False, HALVES, (1, 6, 8))],
)
def test_maps_come_back_at_their_precision(tmp_path, name, frames, still, expected, chunks):
    with write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file:
        write_maps(file, name, iter(MAPS[:frames]), still)
    with read_hdf5(tmp_path / "maps.h5", "saliency maps") as file:
        np.testing.assert_array_equal(file[name][:], expected, strict=True)
        assert (file[name].chunks, file[name].compression) == (chunks, "gzip")


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("size", [(1, 1), (33, 17)])
@pytest.mark.parametrize(("frames", "still", "kind"), [(1, True, "f4"), (3, False, "f2")])
def test_maps_are_resized_and_read_as_float32(tmp_path, threads, size, frames, still, kind):
    expected = np.array([cv2.resize(small, size) for small in MAPS[:frames]], kind).astype("f4")
    with write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file, Workers(threads) as workers:
        write_maps(file, "a", iter(MAPS[:frames]), still, size, workers)
        np.testing.assert_array_equal(list(stored_maps(file["a"])), expected, strict=True)


def test_maps_of_two_shapes_are_refused(tmp_path):
    with (
        write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file,
        pytest.raises(ValueError, match="among maps of"),
    ):
        write_maps(file, "a.avi", [MAPS[0], MAPS[1].T], still=False)


def test_a_frame_is_stored_before_the_next_is_made(tmp_path):
    def maps():
        for count, frame in enumerate(MAPS, 1):
            yield frame
            assert len(file["a.avi"]) == count

    with write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file:
        write_maps(file, "a.avi", maps(), still=False)


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("", ""),
        ("set/a.jpg", "a.jpg"),
        ("set/day/a.jpg set/night/a.png", "a.jpg a.png"),
        ("set/day/a.jpg set/night/a.jpg set/day/b.jpg", "day/a.jpg night/a.jpg day/b.jpg"),
        ("set/a.jpg set/day/../night/late/a.jpg", "a.jpg night/late/a.jpg"),
    ],
)
def test_folders_are_named_only_if_file_names_clash(paths, names):
    assert map_names([Path(path) for path in paths.split()]) == names.split()


@pytest.mark.parametrize("again", [Path("a.jpg"), Path("day/../a.jpg"), Path("a.jpg").absolute()])
def test_the_same_file_twice_is_refused(again):
    with pytest.raises(InputError, match=r"a\.jpg: is given more than once"):
        map_names([Path("a.jpg"), Path("b.jpg"), again])


def test_every_value_is_rounded_as_numpy_rounds_it(tmp_path):
    ties = np.arange(0, 2**32, 2**12, dtype=np.uint32)
    values = np.stack([ties - 1, ties, ties + 1]).view(np.float32)
    with write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file, np.errstate(all="ignore"):
        write_maps(file, "a.avi", [values], still=False)
        np.testing.assert_array_equal(file["a.avi"][0], values.astype(np.float16))
