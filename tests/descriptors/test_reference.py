"""Our trajectories against the output of the original program."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from gazeact.descriptors.describe import describe_to_file
from gazeact.descriptors.store import read_descriptors


def keys(info):
    """Points that lie within 1 of each other only for the same frame and scale."""
    return info[:, [0, 6, 1, 2]] * [10, 100, 1, 1]


@pytest.mark.parametrize("name", ["kth_boxing", "hollywood2_clip"])
def test_stored_trajectories_match_the_original(real_data, tmp_path, name):
    theirs = np.load(real_data / "trajectories" / f"{name}.npz")
    describe_to_file(real_data / "trajectories" / f"{name}.avi", tmp_path / "out.h5")
    ours = read_descriptors(tmp_path / "out.h5")
    distance, row = KDTree(keys(ours.info)).query(keys(theirs["info"]))
    matched = distance <= 1
    cosines = {}
    for channel, values in ours.channels.items():
        a, b = values[row[matched]], theirs[channel][matched].astype(float)
        cosines[channel] = np.median((a * b).sum(1) / np.sqrt((a * a).sum(1) * (b * b).sum(1)))
    print(name, len(ours), theirs["total"], matched.mean(), cosines)
    assert len(ours) == pytest.approx(theirs["total"], rel=0.03)
    assert matched.mean() >= 0.9
    assert min(cosines.values()) >= 0.99
    assert np.median(np.abs(ours.info[row] - theirs["info"]), axis=0).max() < 0.01
    assert (tmp_path / "out.h5").stat().st_size <= 436 * len(ours)
