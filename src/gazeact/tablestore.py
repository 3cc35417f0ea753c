"""Tables in HDF5, a data set for each column. Unlike CSV, they come back exactly as they were."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import h5py
import pandas as pd

from gazeact.storage import read_hdf5, write_hdf5


def write_tables(
    path: Path, kind: str, settings: Mapping[str, Any], **tables: pd.DataFrame
) -> None:
    """Store each table as a group."""
    with write_hdf5(path, kind, settings) as file:
        for name, table in tables.items():
            group = file.create_group(name, track_order=True)
            for column, values in table.items():
                dtype = None if pd.api.types.is_numeric_dtype(values) else h5py.string_dtype()
                group.create_dataset(column, data=values.to_numpy(), dtype=dtype)


def read_table(path: Path, kind: str, name: str) -> pd.DataFrame:
    """One of the stored tables."""
    with read_hdf5(path, kind) as file:
        columns = file[name].items()
        return pd.DataFrame({k: (v.asstr() if v.dtype == object else v)[:] for k, v in columns})
