"""A product of a sparse and a dense matrix that keeps its sums in vector registers."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from gazeact.jit import kernel

_intrinsic: Any = intrinsic  # its type stubs expect callers to pass the typing context
_LANES = 64  # floats summed at once: four AVX-512 registers, or eight of AVX2
LINE = 16  # floats in a cache line


@kernel()
def zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix for `add_product`: on cache lines, with at least `columns` columns."""
    # The extra line keeps the rows from falling into the same few sets of the cache.
    width = -(-columns // _LANES) * _LANES + LINE
    memory = np.zeros(rows * width + LINE, np.float32)
    start = -(np.int64(memory.ctypes.data) // memory.itemsize) % LINE
    return memory[start : start + rows * width].reshape(rows, width)


@kernel()
def add_product(
    out: np.ndarray, values: np.ndarray, picks: np.ndarray, counts: np.ndarray, dense: np.ndarray
) -> None:
    """`out[i] += values[i, j] * dense[picks[i, j]]` for each j below `counts[i]`.

    `out` and `dense` come from `zeros`, with the same number of columns. `values` (float32) and
    `picks` (int32) may be transposed, but alike.
    """
    step, width = values.strides[1] // values.itemsize, dense.shape[1]
    for column in range(0, out.shape[1] - LINE, _LANES):
        for row in range(len(out)):
            target, source = out[row, column:], dense[0, column:]
            _add_lanes(target, values[row], picks[row], step, counts[row], source, width)


@_intrinsic
def _add_lanes(
    _: Any, out: Any, values: Any, picks: Any, step: Any, count: Any, dense: Any, width: Any
) -> Any:
    """One block of lanes of one row of `add_product`, whose `count` entries lie `step` apart.

    This is written with LLVM's vector type because Numba would store the sum after every term.
    """
    vector = ir.VectorType(ir.FloatType(), _LANES)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), _LANES), None)

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        out, values, picks, step, count, dense, width = _unwrap(
            context, builder, signature, arguments
        )
        out = builder.bitcast(out, vector.as_pointer())
        total = cgutils.alloca_once_value(builder, builder.load(out, align=4))
        with cgutils.for_range(builder, count) as loop:
            entry = builder.mul(loop.index, step)
            value = builder.load(builder.gep(values, [entry]))
            value = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            value = builder.shuffle_vector(value, value, first_lane)
            pick = builder.zext(builder.load(builder.gep(picks, [entry])), width.type)
            row = builder.gep(dense, [builder.mul(pick, width)])
            row = builder.load(builder.bitcast(row, vector.as_pointer()), align=4)
            term = builder.fmul(value, row, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), out, align=4)

    return numba.void(out, values, picks, step, count, dense, width), generate


@_intrinsic
def copy_line(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    """Copy `LINE` floats in one move, from flat index `start` to flat index `to`, unchecked."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        target, to, source, start = _unwrap(context, builder, signature, arguments)
        target, source = builder.gep(target, [to]), builder.gep(source, [start])
        cgutils.raw_memcpy(builder, target, source, cgutils.intp_t(LINE), itemsize=4)

    return numba.void(target, to, source, start), generate


def _unwrap(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> list[ir.Value]:
    """An intrinsic's arguments, with each array reduced to the pointer to its data."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, numba.types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]
