"""The best track of a box through frames, exactly, when moving or resizing it has a cost.

The cost is the L1 change in its centre and size, as shares of the grid. That separates by axis, so
a step of the dynamic programme is a distance transform, which is linear in the number of places.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from gazeact.jit import kernel
from gazeact.recognition.places import Places, Spans

BACKLOG = 32  # frames between looks for a past that is settled
MOST_UNSETTLED = 400  # frames; only paths that are all but tied stay apart for so long


class Lattice(NamedTuple):
    """The sizes by centres of one axis, with the moves that make up its distance transform."""

    size: int
    nodes: np.ndarray  # of each span
    moves: np.ndarray  # (moves, 2): from and to, in the order that they are tried
    costs: np.ndarray


def _lattice(spans: Spans, price: float) -> Lattice:
    centres, centre = np.unique(spans.start + spans.size / 2, return_inverse=True)
    nodes = np.arange(len(spans.sizes) * len(centres)).reshape(-1, len(centres))
    moves, lengths = [], []
    for lines, along in ((nodes.T, centres), (nodes, spans.sizes)):
        forth = np.column_stack([lines[:-1].ravel(), lines[1:].ravel()])
        steps = np.diff(along).repeat(lines.shape[1])
        moves += [forth, forth[::-1, ::-1]]
        lengths += [steps, steps[::-1]]
    own = nodes[np.searchsorted(spans.sizes, spans.size), centre]
    costs = np.concatenate(lengths) * price / spans.cells
    return Lattice(nodes.size, own, np.ascontiguousarray(np.concatenate(moves)), costs)


class Tracker:
    """Finds the tracks with the most gain, less `price` times the distance that they move."""

    def __init__(self, places: Places, price: float) -> None:
        self._places, self._price = places, price

    @cached_property
    def _lattices(self) -> tuple[Lattice, Lattice]:
        return _lattice(self._places.down, self._price), _lattice(self._places.across, self._price)

    def best(self, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For (tracks, frames, places) gains, the (tracks, frames) places and their values."""
        if not self._price:
            return gains.argmax(axis=2), gains.max(axis=2).sum(axis=1)
        values, pointers = gains[:, 0], []
        for frame in range(1, gains.shape[1]):
            values, before = self._advance(values, gains[:, frame])
            pointers.append(before)
        return _trace(pointers, values.argmax(axis=1)), values.max(axis=1)

    def follow(self, first: np.ndarray, rest: Iterable[np.ndarray]) -> np.ndarray:
        """One track, from each frame's (1, places) gains. Only the unsettled past is held."""
        if not self._price:
            return np.array([gains.argmax() for gains in chain([first], rest)])
        values, settled, pointers, limit = first, [], [], BACKLOG
        for gains in rest:
            values, before = self._advance(values, gains)
            pointers.append(before)
            if len(pointers) >= limit:
                settled.append(_settle(pointers))
                if len(pointers) > MOST_UNSETTLED:
                    values = np.where(np.arange(values.size) == values.argmax(), values, -np.inf)
                    settled.append(_trace(pointers, values.argmax(axis=1))[0, :-1])
                    pointers.clear()
                limit = 2 * len(pointers) + BACKLOG
        return np.concatenate([*settled, _trace(pointers, values.argmax(axis=1))[0]])

    def _advance(self, values: np.ndarray, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The best value of a track that ends at each place a frame later, and where it was."""
        before = np.empty(values.shape, np.min_scalar_type(values.shape[1]))
        return _transform(np.ascontiguousarray(values), before, *self._lattices) + gains, before


def salient_track(
    maps: Iterable[np.ndarray], widths: Sequence[int], heights: Sequence[int], smoothness: float
) -> np.ndarray:
    """(frames, 4): the sides, in cells, of the boxes of λ = ∞ on a stream of saliency maps."""
    rest = iter(maps)
    first = next(rest, None)
    if first is None:
        return np.empty((0, 4), int)
    places = Places.of(first.shape, widths, heights)
    gains = (places.concentration(each[None]) for each in chain([first], rest))
    return places.sides[Tracker(places, smoothness).follow(next(gains), gains)]


def _trace(pointers: list[np.ndarray], last: np.ndarray) -> np.ndarray:
    """(tracks, pointers + 1): the tracks that end at these places."""
    places = [last]
    for before in reversed(pointers):
        places.append(before[np.arange(len(last)), places[-1]])
    return np.stack(places[::-1], axis=1, dtype=int)


def _settle(pointers: list[np.ndarray]) -> np.ndarray:
    """Remove the frames before all surviving paths merge, and give their places."""
    alive = np.arange(pointers[-1].size)
    for frame in reversed(range(len(pointers))):
        alive = np.unique(pointers[frame][0, alive])
        if len(alive) == 1:
            places = _trace(pointers[:frame], alive)[0, :-1]
            del pointers[:frame]
            return places
    return np.empty(0, int)


@kernel()
def _transform(
    values: np.ndarray, before: np.ndarray, down: Lattice, across: Lattice
) -> np.ndarray:
    """Each place's best value of any place less the cost of the move, which `before` then names."""
    ys, xs = len(down.nodes), len(across.nodes)
    out = np.empty_like(values)
    tall, tall_from = np.empty((down.size, xs)), np.zeros((down.size, xs), np.int64)
    wide, wide_from = np.empty((across.size, ys)), np.zeros((across.size, ys), np.int64)
    for track in range(len(values)):
        tall[:] = -np.inf
        for y in range(ys):
            for x in range(xs):
                tall[down.nodes[y], x] = values[track, y * xs + x]
                tall_from[down.nodes[y], x] = y * xs + x
        _relax(tall, tall_from, down)
        wide[:] = -np.inf
        for x in range(xs):
            for y in range(ys):
                wide[across.nodes[x], y] = tall[down.nodes[y], x]
                wide_from[across.nodes[x], y] = tall_from[down.nodes[y], x]
        _relax(wide, wide_from, across)
        for y in range(ys):
            for x in range(xs):
                out[track, y * xs + x] = wide[across.nodes[x], y]
                before[track, y * xs + x] = wide_from[across.nodes[x], y]
    return out


@kernel()
def _relax(values: np.ndarray, origins: np.ndarray, lattice: Lattice) -> None:
    for move in range(len(lattice.moves)):
        old, new = np.uint64(lattice.moves[move, 0]), np.uint64(lattice.moves[move, 1])
        cost = lattice.costs[move]
        for i in range(values.shape[1]):
            offer, held = values[old, i] - cost, values[new, i]
            theirs, own = origins[old, i], origins[new, i]
            values[new, i] = offer if offer > held else held
            origins[new, i] = theirs if offer > held else own
