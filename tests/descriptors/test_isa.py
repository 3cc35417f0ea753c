from functools import partial
from itertools import product

import cv2
import numpy as np
import pytest

from gazeact.config.descriptors import IsaTraining
from gazeact.demo.leaves import moving_leaves
from gazeact.descriptors.isa import StackedIsa
from gazeact.descriptors.isa_training import draw_blocks, train_isa
from gazeact.descriptors.record import keep_all
from gazeact.errors import InputError
from gazeact.parallel import Workers


def leaves(seed=0, length=23):
    return np.stack(list(moving_leaves(np.random.default_rng(seed), length, 100)))[:, :64]


def describe(frames, keep=keep_all, threads=1):
    with Workers(threads) as workers:
        parts = StackedIsa.default().extract(iter(frames), keep, workers)
        return np.vstack([np.hstack([part.info, part.channels["isa"]]) for part in parts])


def describe_block(model, block):
    activations = []
    for t, y, x in product((0, 4), repeat=3):
        patch = block[t : t + 10, y : y + 16, x : x + 16].ravel() / 255
        responses = model.filters @ (patch - patch.mean())
        activations.extend(np.minimum(np.sqrt(responses**2 + 1e-4), 1))
    components = model.whitening @ (activations - np.mean(activations))
    squares = (model.subspaces @ components) ** 2
    units = np.minimum(np.sqrt(squares[::2] + squares[1::2] + 1e-4), 1)
    return np.mean(activations), [*units, *components[:100]]


def test_extraction_equals_a_plain_reference():
    model, frames = StackedIsa.default(), leaves()
    half = np.stack([cv2.resize(f, (50, 32), interpolation=cv2.INTER_AREA) for f in frames])
    expected = []
    for t, y, x in product((0, 7), (0, 10), (0, 10, 20, 30)):
        weight, values = describe_block(model, half[t : t + 14, y : y + 20, x : x + 20])
        centre = (x + 10) / 50, (y + 10) / 32, t + 7
        expected.append([t + 13, 2 * x + 20, 2 * y + 20, weight, *centre, *values])
    np.testing.assert_allclose(describe(frames), expected, atol=1e-3)


def test_a_mask_equals_filtering_afterwards():
    def keep(centres):
        return (centres[:, 0] < 0.5) & (centres[:, 2] > 7)

    everything = describe(leaves())
    expected = everything[keep(everything[:, 4:7])]
    np.testing.assert_allclose(describe(leaves(), keep, threads=2), expected, atol=1e-3)


@pytest.mark.parametrize(
    "frames",
    [[], leaves(length=13), leaves()[:, :39], leaves()[:, :1], np.full((30, 64, 64), 9, np.uint8)],
    ids=["empty", "short", "small", "line", "flat"],
)
def test_some_clips_give_nothing(frames):
    assert not list(StackedIsa.default().extract(frames, keep_all, Workers()))
    with pytest.raises(InputError, match="the clips gave 0"):
        train_isa([lambda: frames], IsaTraining(), 0)


def test_blocks_are_drawn_once_each_from_the_whole_clip():
    frames = np.random.default_rng(0).integers(0, 50, (70, 64, 64), np.uint8)
    frames[35:] += 200
    blocks = draw_blocks([lambda: frames], 500, 0)
    assert len({block.tobytes() for block in blocks}) == 500
    assert blocks.mean() == pytest.approx(frames.mean(), abs=15)


def test_a_trained_model_equals_its_reloaded_self(tmp_path):
    clips = [partial(leaves, seed) for seed in range(4)]
    model = train_isa(clips, IsaTraining(blocks=1000, iterations=3), 0)
    model.save(tmp_path / "isa.h5", {})
    assert StackedIsa.load(tmp_path / "isa.h5").digest == model.digest
    assert model.digest != StackedIsa.default().digest
    (described, _) = model.extract(leaves(), keep_all, Workers())
    assert np.isfinite(described.channels["isa"]).all()
