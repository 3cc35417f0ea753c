from itertools import repeat

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from gazeact.config.recommended import Fusion
from gazeact.datasets.records import Clip
from gazeact.descriptors.record import Descriptors, join
from gazeact.encoding.fisher import FisherEncoder
from gazeact.labels import Labels
from gazeact.parallel import Workers
from gazeact.recognition.tracks import salient_track
from gazeact.recommended.actors import Actors
from gazeact.recommended.carry import carried
from gazeact.recommended.fusion import FusedClassifier
from gazeact.recommended.keys import Key
from gazeact.recommended.pooling import Pool
from gazeact.recommended.shots import moments, motion
from gazeact.recommended.tracks import Tracks
from gazeact.video import Frame


def film(length, cut=None):
    """A bright textured square crosses a texture, which turns dark at the cut."""
    rng = np.random.default_rng(0)
    ground = cv2.resize(rng.integers(90, 150, (24, 40, 3), np.uint8), (160, 96))
    square = cv2.resize(rng.integers(190, 256, (6, 6, 3), np.uint8), (24, 24))
    for index in range(length):
        image = ground // (3 if cut and index >= cut else 1)
        image[36:60, 20 + index : 44 + index] = square
        yield Frame(image, index / 25, 1 / 25, 1)


def brightness(moment):
    return cv2.GaussianBlur((moment.thumbnail > 180).astype(np.float32), (0, 0), 4) + 1e-6


@given(st.integers(1, 40), st.integers(1, 20), st.integers(1, 3), st.integers(0, 40))
def test_each_frame_has_a_map_and_each_shot_its_own_keys(length, every, threads, cut):
    keys = []

    def density(moment):
        keys.append(moment.index)
        return brightness(moment)

    with Workers(threads) as workers:
        maps = list(carried(moments(film(length, cut)), density, every, workers))
    cut = min(cut, length) if cut > 6 else 0  # a shot lasts a quarter of a second
    assert len(maps) == length and all(each.max() == 1 for each in maps)
    assert sorted(keys) == [*range(0, cut, every), *range(cut, length, every)]


def test_carried_maps_are_closer_to_each_frames_own_than_a_cross_fade():
    own = np.array(list(carried(moments(film(13)), brightness, 1, Workers())))
    fast = np.array(list(carried(moments(film(13)), brightness, 12, Workers())))
    faded = np.linspace(own[0], own[-1], 13)
    assert abs(fast - own).mean() < 0.6 * abs(faded - own).mean()


def test_motion_is_on_what_moves_from_the_first_frame_and_not_across_a_cut():
    for moment in moments(film(12, cut=7)):
        speed = motion(moment, (20, 12))[..., 0].astype(float)
        assert speed[5:7, 3:6].mean() > 0.5 > 5 * speed[:, 12:].mean()
    (alone,) = moments(film(1))
    assert not motion(alone, (20, 12)).any()


def key(rng, frame=0):
    patches, token = rng.normal(size=(4, 6, 9)), rng.normal(size=3)
    return Key(frame, *(each.astype(np.float16) for each in (patches, token, np.ones((8, 12, 3)))))


def test_pooling_equals_plain_weighted_sums():
    rng = np.random.default_rng(0)
    keys, densities = [key(rng, 0), key(rng, 20)], rng.random((2, 8, 12), np.float32)
    densities /= densities.sum(axis=(1, 2), keepdims=True)
    values, info = rng.normal(size=(50, 4)).astype(np.float32), rng.random((50, 10), np.float32)
    info[:, 0] = rng.integers(0, 20, 50) + 0.5
    encoder = FisherEncoder.fit(values, 2, rng)
    pool = Pool("learned", {"hog": encoder})
    for pair in zip(keys, densities, strict=True):
        pool.add_key(*pair)
    for rows in (slice(20), slice(20, 20), slice(20, None)):
        pool.add_tracks(Descriptors(info, {"hog": values})[rows])

    appearance = sum(
        density[y, x] * each.patches[y // 2, x // 2, 3:].astype(float) / 2
        for each, density in zip(keys, densities, strict=True)
        for y, x in np.ndindex(8, 12)
    )
    weights = [densities[int(at > 10), int(8 * y), int(12 * x)] ** 0.5 for at, *_, x, y, _ in info]
    expected = encoder.vector(encoder.statistics(values, np.array(weights)))
    np.testing.assert_allclose(pool.vectors()["appearance"], appearance, atol=1e-5)
    np.testing.assert_allclose(pool.vectors()["motion"], expected, atol=2e-3)


def test_saliency_on_a_face_spreads_over_the_whole_body():
    rng = np.random.default_rng(0)
    patches = rng.normal(size=(16, 24, 40))
    patches[3:13, 8:12] += 6 * rng.normal(size=40)
    frame = Key(0, patches.astype(np.float16), np.zeros(40), np.zeros((32, 48, 3), np.float16))
    density = np.full((32, 48), 1e-5, np.float32)
    density[6:10, 18:22] = 0.06
    actor = Actors.fit([(frame, density)]).map(frame, density)
    assert actor[3:13, 8:12].min() > 0.5 > actor[:, 14:].max()


def test_fusion_finds_the_telling_channel_and_equals_scikit_learns_ridge():
    rng, classes = np.random.default_rng(0), np.arange(60) % 3
    labels = Labels.of([Clip(str(i), None, "train", (str(c),)) for i, c in enumerate(classes)])
    vectors = {name: rng.normal(size=(60, 20)) for name in ("gist", "appearance", "motion")}
    vectors["motion"][:, :3] += 3 * labels.targets
    classifier, trials = FusedClassifier.fit(vectors, labels, Fusion(), rng)
    best = trials.loc[trials["map"].idxmax()]
    assert best["motion"] > 0.5

    def unit(name, rows):
        rows = (rows - rows.mean(axis=0)) / (1 if name == "motion" else rows.std(axis=0))
        return rows / np.linalg.norm(rows, axis=1, keepdims=True) * best[name] ** 0.5

    joined = np.hstack([unit(*pair) for pair in vectors.items()])
    targets = (labels.targets - 1 / 3) / labels.targets.std(axis=0)
    ridge = Ridge(best["ridge"], fit_intercept=False).fit(joined, targets)
    assert classifier.scores(vectors) == pytest.approx(ridge.predict(joined), abs=1e-4)


def test_a_clip_without_trajectories_is_judged_on_the_other_channels():
    arrays = {"motion.centre": np.ones(2), "motion.scale": np.ones(2), "motion.weights": np.eye(2)}
    classifier = FusedClassifier(arrays | {"bias": np.zeros(2)})
    assert not classifier.scores({"motion": np.zeros((1, 2))}).any()


def test_video_at_twice_the_rate_gives_the_same_trajectories():
    slow = list(film(30))
    fast = [Frame(slow[index // 2].image, index / 50, 1 / 50, 1) for index in range(60)]
    once, twice = (join(list(Tracks(each).stream(Workers()))) for each in (slow, fast))
    assert len(once) and np.array_equal(once.channels["hof"], twice.channels["hof"])
    assert np.array_equal(2 * once.info[:, 0], twice.info[:, 0])


def test_tied_tracks_are_settled_in_the_end():
    flat = np.ones((3, 5))
    flat[:, 2] = 0
    track = salient_track(repeat(flat, 1500), [1, 2], [3], 0.1)
    assert len(track) == 1500 and (track == track[0]).all() and track[0, 2] == 2
