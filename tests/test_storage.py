import h5py
import pandas as pd
import pytest

from gazeact.errors import InputError
from gazeact.storage import atomic, read_hdf5
from gazeact.tablestore import read_table, write_tables


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "result.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_tables_come_back_as_they_were(tmp_path):
    table = pd.DataFrame({"clip": ["007", "NA", "=é"], "b": [1, 2, 3], "a": [0.1, None, 2]})
    write_tables(tmp_path / "t.h5", "test", {}, full=table, empty=table[:0])
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.h5", "test", "full"), table)
    assert read_table(tmp_path / "t.h5", "test", "empty").shape == (0, 3)


def test_other_kinds_and_later_formats_are_refused(tmp_path):
    path = tmp_path / "t.h5"
    write_tables(path, "test", {})
    with pytest.raises(InputError, match="not a gazeact maps file"), read_hdf5(path, "maps"):
        pass
    with h5py.File(path, "r+") as file:
        file.attrs["format_version"] = "99"
    with pytest.raises(InputError, match="newer gazeact"), read_hdf5(path, "test"):
        pass
