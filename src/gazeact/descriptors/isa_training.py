"""Unsupervised training of stacked ISA. Run as a module, it regenerates the default network."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from gazeact.config.descriptors import IsaTraining
from gazeact.demo.leaves import moving_leaves
from gazeact.descriptors import isa
from gazeact.errors import InputError
from gazeact.progress import progress
from gazeact.seeds import generator
from gazeact.subspaces import group_pooling, learn_filters, whitening

Clips = Sequence[Callable[[], Iterable[np.ndarray]]]

FEWEST_BLOCKS = 1000
PCA_BLOCKS = 30_000  # at most; plenty for the few hundred strongest axes
CHUNK = 2000


def train_isa(clips: Clips, settings: IsaTraining, seed: int) -> isa.StackedIsa:
    """Learn both layers from clips, each a function that streams its grey frames."""
    blocks = draw_blocks(clips, min(settings.blocks, settings.blocks_per_clip * len(clips)), seed)
    if len(blocks) < FEWEST_BLOCKS:
        raise InputError(
            f"ISA needs {FEWEST_BLOCKS} training blocks, and the clips gave {len(blocks)}: add "
            f"clips or raise blocks_per_clip. A block takes {isa.DURATION} frames of "
            f"{2 * isa.SIDE}×{2 * isa.SIDE} pixels that are not all one grey"
        )
    learn = partial(_learn_layer, blocks, settings.iterations, generator(seed, "isa filters"))
    axes, rotation = learn(_corner_patches, group_pooling(isa.FILTERS, 1))
    filters = (rotation @ axes).astype(np.float16)
    axes, rotation = learn(isa.FirstLayer(filters), group_pooling(isa.COMPONENTS, isa.GROUP))
    return isa.StackedIsa(filters, axes.astype(np.float16), rotation.astype(np.float16))


def draw_blocks(clips: Clips, count: int, seed: int) -> np.ndarray:
    """Up to `count` random blocks, an equal share from each clip that has as many."""
    blocks, filled = np.empty((count, *isa.BLOCK), np.uint8), 0
    for index, clip in enumerate(progress(clips, "Drawing blocks")):
        share = (count + index) // len(clips)
        rng = generator(seed, "isa blocks", str(index))
        filled += _fill_reservoir(blocks[filled : filled + share], clip(), rng)
    return blocks[:filled]


def _fill_reservoir(
    reservoir: np.ndarray, frames: Iterable[np.ndarray], rng: np.random.Generator
) -> int:
    """Sample a stream's blocks uniformly (Vitter's algorithm R), and say how many were stored."""
    seen = 0
    for _, slab in isa.slabs(frames):
        corners = isa.varied_corners(slab, stride=1)
        ranks = seen + np.arange(len(corners))
        slots = np.where(ranks < len(reservoir), ranks, rng.integers(ranks + 1))
        taken = slots < len(reservoir)
        reservoir[slots[taken]] = isa.cut_blocks(slab, corners[taken])
        seen += len(corners)
    return min(seen, len(reservoir))


def _corner_patches(blocks: np.ndarray) -> np.ndarray:
    frames, height, width = isa.PATCH
    return blocks[:, :frames, :height, :width].reshape(len(blocks), -1) / np.float32(255)


def _learn_layer(
    blocks: np.ndarray,
    iterations: int,
    rng: np.random.Generator,
    inputs: Callable[[np.ndarray], np.ndarray],
    pooling: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The whitening of a layer's inputs, and the filters that follow it."""

    def stream(some: np.ndarray, doing: str) -> Iterator[np.ndarray]:
        for start in progress(range(0, len(some), CHUNK), doing, "chunk"):
            yield isa.centred(inputs(some[start : start + CHUNK]))

    spaced = blocks[:: -(-len(blocks) // PCA_BLOCKS)]
    axes = whitening(stream(spaced, "Finding principal axes"), pooling.shape[1])
    samples = np.concatenate([rows @ axes.T for rows in stream(blocks, "Whitening")])
    return axes, learn_filters(samples, pooling, iterations, rng)


def write_default(scenes: int = 300, seed: int = 0) -> None:
    """Train the shipped network, on moving dead leaves."""
    settings = IsaTraining(blocks=90_000, iterations=300)
    clips = [partial(moving_leaves, generator(seed, "leaves", str(n))) for n in range(scenes)]
    notes = {**settings.model_dump(), "leaves": scenes, "seed": seed}
    train_isa(clips, settings, seed).save(isa.DEFAULT_PATH, notes)


if __name__ == "__main__":
    write_default()
