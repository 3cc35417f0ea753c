"""The nearest visual word of each descriptor.

With AVX-512 VNNI, 8-bit products shortlist a few words and float distances choose among them.
Other processors use a float matrix product.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from threadpoolctl import ThreadpoolController

from gazeact.jit import kernel, leaf
from gazeact.lanes import LANES, absolute, higher, load, lower, lowest, splat, store, total, where

_TILE = 4 * LANES  # words whose products stay in registers
_BLOCK = 64  # rows that stay in the first cache beside a tile
_SCORES = 1 << 19  # held at once by the float product
_intrinsic: Any = intrinsic  # its type stubs expect callers to pass the typing context


class Codebook:
    """Visual words: float32 (words, dimensions)."""

    def __init__(self, words: np.ndarray) -> None:
        self.words = np.array(words, np.float32, order="C")
        if self.words.ndim != 2 or not self.words.size or not np.isfinite(self.words).all():
            raise ValueError("words must be a non-empty matrix of finite numbers")
        self._centre = self.words.mean(axis=0)

    def assign(self, values: np.ndarray) -> np.ndarray:
        """The int32 index of the word nearest to each row. Near ties may go either way."""
        values, dimensions = np.asarray(values), self.words.shape[1]
        if values.ndim != 2 or values.shape[1] != dimensions:
            raise ValueError(f"values must have shape (n, {dimensions}), not {values.shape}")
        labels = np.empty(len(values), np.int32)
        for start in range(0, len(values), 64 * _BLOCK):
            part = slice(start, start + 64 * _BLOCK)
            rows = np.ascontiguousarray(values[part], np.float32)
            if _has_byte_products():
                _assign_bytes(rows, self.words, self._centre, *self._packed, labels[part])
            else:
                labels[part] = np.concatenate([s.argmin(axis=1) for s in self.scores(rows)])
        return labels

    def scores(self, values: np.ndarray) -> Iterator[np.ndarray]:
        """Blocks of (rows, words): half the squared distance, less a constant for each row."""
        step = max(1, _SCORES // len(self.words))
        for start in range(0, len(values), step):
            rows = values[start : start + step] - self._centre
            with _blas().limit(limits=1):
                block = np.column_stack([rows, np.ones(len(rows), np.float32)]) @ self._affine
            yield block

    @cached_property
    def _affine(self) -> np.ndarray:
        centred = self.words - self._centre
        return np.vstack([-centred.T, np.square(centred).sum(axis=1) / 2])

    @cached_property
    def _packed(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
        """Tiles of signed bytes, where their sums start, half norms, and the worth of a unit.

        Four bytes or one int32 travel as the bits of a float32, so that lanes can hold them.
        """
        (size, dimensions), centred = self.words.shape, self.words - self._centre
        unit = float(np.abs(centred).max()) / 127 or 1.0
        codes = np.zeros((size + -size % _TILE, dimensions + -dimensions % 4), np.int8)
        codes[:size, :dimensions] = np.rint(centred / unit)
        tiles = codes.view(np.float32).reshape(len(codes) // _TILE, _TILE, -1).transpose(0, 2, 1)
        offsets = -128 * codes.sum(axis=1, dtype=np.int32)  # rows are stored plus 128
        halves = np.full(len(codes), np.inf, np.float32)
        halves[:size] = np.square(centred).sum(axis=1) / 2
        return _aligned(tiles), _aligned(offsets.view(np.float32)), _aligned(halves), unit


def _aligned(values: np.ndarray) -> np.ndarray:
    """A copy in which no vector straddles two cache lines."""
    room = np.empty(values.size + LANES, np.float32)
    copy = room[-room.ctypes.data // 4 % LANES :][: values.size].reshape(values.shape)
    copy[...] = values
    return copy


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _has_byte_products() -> bool:
    return "+avx512vnni" in cpu_target.target_context.codegen().magic_tuple()[2]


_INTEGERS = ir.VectorType(ir.IntType(32), LANES)


@_intrinsic
def _dot(_: Any, sums: Any, unsigned: Any, signed: Any) -> Any:
    """Add to the int32 in each lane the products of four pairs of bytes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        kind, name = ir.FunctionType(_INTEGERS, [_INTEGERS] * 3), "llvm.x86.avx512.vpdpbusd.512"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        result = builder.call(function, [builder.bitcast(a, _INTEGERS) for a in arguments])
        return builder.bitcast(result, arguments[0].type)

    return sums(sums, unsigned, signed), generate


@_intrinsic
def _floats(_: Any, sums: Any) -> Any:
    """The int32 in each lane, converted."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        return builder.sitofp(builder.bitcast(arguments[0], _INTEGERS), arguments[0].type)

    return sums(sums), generate


@leaf
def squared_distance(a: np.ndarray, b: np.ndarray) -> float:
    whole = len(a) // LANES * LANES
    sums = splat(0)
    for d in range(0, whole, LANES):
        gap = load(a, d) - load(b, d)
        sums += gap * gap
    result = total(sums)
    for d in range(whole, len(a)):
        result += (a[d] - b[d]) * (a[d] - b[d])
    return result


@leaf
def _load_tile(array: np.ndarray, at: int) -> Any:
    a, b = load(array, at), load(array, at + LANES)
    return a, b, load(array, at + 2 * LANES), load(array, at + 3 * LANES)


@leaf
def _accumulate(sums: Any, four_bytes: float, words: Any) -> Any:
    x = splat(four_bytes)
    a, b = _dot(sums[0], x, words[0]), _dot(sums[1], x, words[1])
    return a, b, _dot(sums[2], x, words[2]), _dot(sums[3], x, words[3])


@leaf
def _keep_best(sums: Any, halves: Any, scale: float, tile: int, best: np.ndarray) -> None:
    """Update, for each lane of one row, the lowest score and the tile it came from."""
    a = lower(halves[0] - _floats(sums[0]) * scale, halves[1] - _floats(sums[1]) * scale)
    b = lower(halves[2] - _floats(sums[2]) * scale, halves[3] - _floats(sums[3]) * scale)
    new, old = lower(a, b), load(best, 0)
    store(best, 0, lower(new, old))
    store(best, LANES, where(new < old, tile, load(best, LANES)))


@leaf
def _quantise(row: np.ndarray, centre: np.ndarray, codes: np.ndarray) -> float:
    """Write the centred row as bytes around 128, and return the worth of a unit."""
    whole = len(row) // LANES * LANES
    peaks = splat(1e-30)
    for d in range(0, whole, LANES):
        peaks = higher(absolute(load(row, d) - load(centre, d)), peaks)
    peak = -lowest(0 - peaks)
    for d in range(whole, len(row)):
        peak = max(peak, abs(row[d] - centre[d]))
    gain = np.float32(127) / peak
    for d in range(len(row)):
        codes[d] = np.int32((row[d] - centre[d]) * gain + np.float32(128.5))
    return peak / np.float32(127)


@leaf
def _choose(row: np.ndarray, words: np.ndarray, best: np.ndarray, margin: float) -> int:
    """The nearest of the words behind the lanes that scored within `margin` of the lowest."""
    limit, nearest, least = lowest(load(best, 0)) + margin, 0, np.inf
    for lane in range(LANES):
        if best[lane] <= limit:
            first = int(best[LANES + lane]) * _TILE
            for word in range(first + lane, min(first + _TILE, len(words)), LANES):
                distance = squared_distance(row, words[word])
                if distance < least:
                    nearest, least = word, distance
    return nearest


@kernel()
def _assign_bytes(
    values: np.ndarray,
    words: np.ndarray,
    centre: np.ndarray,
    tiles: np.ndarray,
    offsets: np.ndarray,
    halves: np.ndarray,
    unit: float,
    labels: np.ndarray,
) -> None:
    depth, flat = tiles.shape[1], tiles.reshape(-1)
    codes = np.zeros((_BLOCK, 4 * depth), np.uint8)
    fours = codes.view(np.float32)
    scales = np.zeros(_BLOCK, np.float32)
    best = np.empty((_BLOCK, 2 * LANES), np.float32)
    margin = 40 * np.sqrt(values.shape[1])  # in units: about twice the rounding noise of a sum
    for start in range(0, len(values), _BLOCK):
        count = min(_BLOCK, len(values) - start)
        for r in range(count):
            scales[r] = unit * _quantise(values[start + r], centre, codes[r])
        best[:, :LANES], best[:, LANES:] = np.inf, 0
        for tile in range(len(tiles)):
            for r in range(0, count, 4):
                a = b = c = d = _load_tile(offsets, tile * _TILE)
                for k in range(depth):
                    column = _load_tile(flat, (tile * depth + k) * _TILE)
                    a = _accumulate(a, fours[r, k], column)
                    b = _accumulate(b, fours[r + 1, k], column)
                    c = _accumulate(c, fours[r + 2, k], column)
                    d = _accumulate(d, fours[r + 3, k], column)
                half = _load_tile(halves, tile * _TILE)
                _keep_best(a, half, scales[r], tile, best[r])
                _keep_best(b, half, scales[r + 1], tile, best[r + 1])
                _keep_best(c, half, scales[r + 2], tile, best[r + 2])
                _keep_best(d, half, scales[r + 3], tile, best[r + 3])
        for r in range(count):
            labels[start + r] = _choose(values[start + r], words, best[r], margin * scales[r])
