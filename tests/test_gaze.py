import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeact.footage import Geometry
from gazeact.gaze.align import Tally, align
from gazeact.gaze.negatives import non_fixations
from gazeact.gaze.points import grid_points, make_points
from gazeact.gaze.stand_ins import points_from_maps, points_in_boxes

UNEVEN = Geometry(np.array([0, 0.1, 0.2, 0.5, 0.6]), source=(200, 100), working=(100, 50))


def fixations(*rows):
    return pd.DataFrame(rows, columns=["start", "end", "x", "y"]).assign(subject="a")


@given(st.lists(st.tuples(st.integers(-20, 80), st.integers(1, 40), st.integers(-20, 220))))
def test_alignment_equals_testing_every_frame(rows):
    table = fixations(*[(t / 100, (t + lasts) / 100, x, 31) for t, lasts, x in rows])
    expected = [
        (frame, int(x // 2), 15, 0)
        for start, end, x, _, _ in table.to_numpy()
        for frame in range(4)
        if start < UNEVEN.edges[frame + 1] and end > UNEVEN.edges[frame] and 0 <= x < 200
    ]
    assert align(table, UNEVEN)[0].tolist() == sorted(expected)


def test_dropped_fixations_are_counted():
    table = fixations((0.1, 0.1, 9, 9), (0, 1, 200, 9), (0.6, 0.9, 9, 9), (-2, -1, 9, 9))
    points, tally = align(table, UNEVEN)
    assert points.tolist() == [(1, 4, 4, 0)]
    assert tally == Tally(read=4, outside_frame=1, outside_time=2)


def test_every_fixation_on_an_image_counts():
    image = Geometry(np.array([0, 0.04]), (10, 10), (10, 10))
    assert align(fixations((2, 3, 1, 2)), image)[0].tolist() == [(0, 1, 2, 0)]


def test_points_in_boxes_fill_the_visible_part():
    rows = [(1, 180, 20, 60, 10), (9, 0, 0, 5, 5), (2, 300, 0, 5, 5)]
    boxes = pd.DataFrame(rows, columns=["frame", "x", "y", "w", "h"])
    points = points_in_boxes(boxes, UNEVEN, 300, np.random.default_rng(0))
    assert [set(points[name].tolist()) for name in ("frame", "x", "y")] == [
        {1},
        set(range(90, 100)),
        set(range(10, 15)),
    ]


def test_points_from_maps_follow_the_peak():
    maps = np.full((2, 6, 8), 0.3)
    maps[0, 1, 7] = maps[1, 5, 0] = 0.9
    points = points_from_maps(maps, 2, np.random.default_rng(0))
    assert points.tolist() == [(0, 7, 1, 0)] * 2 + [(1, 0, 5, 0)] * 2


@pytest.mark.parametrize(("wanted", "least"), [(20, 20), (500, 40)])
def test_non_fixations_keep_their_distance_or_go_as_far_as_they_can(wanted, least):
    points = make_points([0, 3, 3], [5, 10, 50], [5, 20, 20])
    drawn = non_fixations(points, np.full(200, 3), (100, 40), wanted, np.random.default_rng(0))
    away = np.hypot(drawn["x"][:, None] - [10, 50], drawn["y"][:, None] - 20)
    assert (len(drawn), set(drawn["frame"])) == (200, {3})
    assert away.min() >= least


def test_the_grid_is_centred_and_repeats_frames_of_a_short_clip():
    points = grid_points((40, 10), 2, (2, 1, 3))
    assert [point[:3] for point in points.tolist()] == [
        (frame, x, 5) for frame in (0, 1, 1) for x in (10, 30)
    ]
