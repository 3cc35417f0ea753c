import itertools
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from recognition.test_svm import planted, seeds

from gazeact.config.thesis import LatentSvm
from gazeact.footage import Geometry
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.localisation import to_pixels
from gazeact.recognition.selection import box_space, select
from gazeact.recognition.tracks import salient_track

ROWS, COLUMNS, FRAMES = 3, 5, 3


@st.composite
def flexible(draw):
    widths, heights = (draw(st.sets(st.integers(1, n), min_size=1, max_size=3)) for n in (5, 3))
    bins = st.tuples(st.integers(1, min(widths)), st.integers(1, min(heights)))
    return LatentSvm(
        widths=widths,
        heights=heights,
        pooling=draw(bins | st.none() if len(widths) == len(heights) == 1 else bins),
        boxes=draw(st.integers(1, 3)),
        smoothness=draw(st.sampled_from([0, 0.1, 1, 10])),
    )


def cut(array, box):
    x, y, w, h = box
    return array[y : y + h, x : x + w]


def content(features, box, pooling):
    inside, (across, down) = cut(features, box).astype(float), pooling or box[2:]
    rows = np.split(inside, [i * box[3] // down for i in range(1, down)])
    edges = [j * box[2] // across for j in range(1, across)]
    return np.ravel([part.mean(axis=(0, 1)) for row in rows for part in np.split(row, edges, 1)])


def saliency_term(saliency, box, sizes):
    if len(sizes) == 1:
        return cut(saliency, box).mean()
    return (cut(saliency, box) - saliency.max() / 2).sum() / np.prod(sizes, axis=1).mean()


def every_track(gains, boxes, price):
    """The value of each track of three frames."""
    shares = np.array([[x + w / 2, y + h / 2, w, h] for x, y, w, h in boxes]) / (
        [COLUMNS, ROWS] * 2
    )
    cost = price * abs(shares[:, None] - shares).sum(axis=2)
    return gains[0][:, None, None] + gains[1][:, None] + gains[2] - cost[..., None] - cost


@given(seeds, flexible(), st.sampled_from([0, 0.5, 20]), st.sampled_from([-1, 1]))
def test_search_equals_enumeration_of_tracks(seed, settings, lam, label):
    rng, shape = np.random.default_rng(seed), (2, FRAMES, ROWS, COLUMNS)
    space = BoxSpace(rng.random((*shape, 2), np.float32), rng.random(shape), settings)
    weights = rng.normal(
        size=(settings.boxes, FRAMES, 2 * np.prod(settings.pooling or settings.largest))
    )
    found, values = space.search(space.responses(weights.ravel()), np.array([1, label]), lam)
    ours, salient = (
        space.sides(b)[1].reshape(-1, FRAMES, 4).tolist() for b in (found, space.most_salient())
    )

    sizes = list(itertools.product(*settings.sizes))
    boxes = [[x, y, w, h] for w, h in sizes for x, y in np.ndindex(COLUMNS - w + 1, ROWS - h + 1)]
    contents = np.array(
        [[content(f, b, settings.pooling) for b in boxes] for f in space.features[1]]
    )
    maps, total, row = space.saliency[1].copy(), 0, []
    for own, track, start in zip(weights, ours, salient, strict=True):
        terms = np.array([[saliency_term(each, box, sizes) for box in boxes] for each in maps])
        gains = label * np.einsum("tpv,tv->tp", contents, own) + lam * terms
        alone = every_track(terms, boxes, settings.smoothness)
        joint = every_track(gains, boxes, lam * settings.smoothness)
        assert alone[*map(boxes.index, start)] == pytest.approx(alone.max())
        assert joint[*map(boxes.index, track)] == pytest.approx(joint.max(), abs=1e-4)
        total += joint.max()
        row += [contents[frame, boxes.index(box)] for frame, box in enumerate(track)]
        for each, box in zip(maps, start, strict=True):
            cut(each, box)[:] = 0
    assert values[1] == pytest.approx(total, abs=1e-4)
    assert space.represent(found)[1] == pytest.approx(np.ravel(row))


@given(seeds, flexible(), st.sampled_from([1, 2, 33, 200]))
def test_a_streamed_track_equals_that_of_the_whole_clip(seed, settings, frames):
    maps = np.random.default_rng(seed).random((1, frames, ROWS, COLUMNS))
    space = BoxSpace(maps[..., None], maps, settings)
    track = salient_track(iter(maps[0]), *settings.sizes, settings.smoothness)
    assert track.tolist() == space.sides(space.most_salient())[0, :frames].tolist()


def test_a_track_fits_a_moving_blob_without_holding_its_past():
    def peak_memory(frames):
        truth = [[abs(frame // 5 % 30 - 15), 3, 6, 4] for frame in range(frames)]
        maps = (np.pad(np.ones((4, 6)), ((3, 9), (x, 18 - x))) for x, *_ in truth)
        tracemalloc.start()
        track = salient_track(maps, (2, 4, 6, 9), (2, 4, 8), 0.5)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert track.tolist() == truth
        return peak

    peak_memory(5)  # compiles
    assert peak_memory(1100) - peak_memory(100) < 1000 * 200


@pytest.mark.parametrize("method", ["lambda_cv", "latent_svm"])
def test_flexible_boxes_are_learnt_and_located(method):
    *grids, labels = planted(18, np.random.default_rng(0))
    sizes = {"widths": (1, 2, 4), "heights": (2, 3), "pooling": (1, 2)}
    settings = LatentSvm(lambdas=(0, 10), cs=(1,), boxes=2, smoothness=0.1, **sizes)
    space = box_space(method, *grids, settings)
    scores, boxes = select(method, space, labels, settings, 0)[0].predict(space)
    assert np.mean(scores.argmax(axis=1) == labels.targets.argmax(axis=1)) > 0.8
    geometry = Geometry(np.arange(11.0), source=(400, 100), working=(40, 10))
    assert (
        to_pixels(space.sides(boxes)[0, 0], [2, 7], geometry.source, (10, 6, 2))["frame"].tolist()
        == [2, 7] * 2
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"widths": (2, 3)}, "need `pooling`"), ({"heights": (4, 1), "pooling": (2, 2)}, "more bins")],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        LatentSvm(**settings)
