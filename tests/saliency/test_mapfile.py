from pathlib import Path

import numpy as np
import pytest

from gazeact.errors import InputError
from gazeact.saliency.mapfile import map_names, write_maps
from gazeact.storage import read_hdf5, write_hdf5

MAPS = np.random.default_rng(0).random((3, 6, 8), np.float32)


@pytest.mark.parametrize("name", ["café 100%.jpg", "day/a.avi"])
@pytest.mark.parametrize(
    ("frames", "still", "expected", "chunks"),
    [(1, True, MAPS[0], (6, 8)), (1, False, MAPS[:1], (1, 6, 8)), (3, False, MAPS, (1, 6, 8))],
)
def test_maps_come_back_exactly(tmp_path, name, frames, still, expected, chunks):
    with write_hdf5(tmp_path / "maps.h5", "saliency maps", {}) as file:
        write_maps(file, name, iter(MAPS[:frames]), still)
    with read_hdf5(tmp_path / "maps.h5", "saliency maps") as file:
        np.testing.assert_array_equal(file[name][:], expected, strict=True)
        assert (file[name].chunks, file[name].compression) == (chunks, "gzip")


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
