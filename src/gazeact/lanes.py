"""Sixteen floats as one Numba value, for loops that Numba does not vectorise by itself.

Lanes take + − * / < <= > & and mix with scalars. LLVM maps them to whatever vector registers the
processor has. Loads and stores are unchecked, so arrays need room for whole vectors.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
RAMP = np.arange(LANES, dtype=np.float32)

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_intrinsic: Any = intrinsic  # its type stubs expect callers to pass the typing context


class _Vector(types.Type):
    def __init__(self, name: str, llvm: ir.VectorType) -> None:
        super().__init__(name)
        self.llvm = llvm


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, kind.llvm)


_lanes, _flags = _Vector("lanes", _FLOATS), _Vector("flags", ir.VectorType(ir.IntType(1), LANES))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
    """A pointer to the vector that starts at `arguments[0][arguments[1]]`."""
    (kind, index_kind), (array, index) = signature.args[:2], arguments[:2]
    pairs = [(index, index_kind)]
    if isinstance(index_kind, types.Tuple | types.UniTuple):
        pairs = list(zip(cgutils.unpack_tuple(builder, index), index_kind.types, strict=True))
    indices = [context.cast(builder, value, own, types.intp) for value, own in pairs]
    array = context.make_array(kind)(context, builder, array)
    first = cgutils.get_item_pointer(context, builder, kind, array, indices)
    element = context.get_data_type(kind.dtype)
    return builder.bitcast(first, ir.VectorType(element, LANES).as_pointer())


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The float32 or uint8 values from `array[index]` onwards."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        values = builder.load(_address(context, builder, signature, arguments), align=1)
        return builder.uitofp(values, _FLOATS) if array.dtype == types.uint8 else values

    return _lanes(array, index), generate


@_intrinsic
def store(_: Any, array: Any, index: Any, values: Any) -> Any:
    """Write lanes to a float32 array, from `array[index]` onwards."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, index, _lanes), generate


def _operation(result: Any, emit: Callable[..., ir.Value]) -> Any:
    """The function of lanes whose code is `emit(builder, *operands)`. Scalars fill all lanes."""

    def operand(context: Any, builder: Any, value: ir.Value, kind: Any) -> ir.Value:
        if isinstance(kind, _Vector):
            return value
        value = context.cast(builder, value, kind, types.float32)
        value = builder.insert_element(_FLOATS(None), value, ir.IntType(32)(0))
        return builder.shuffle_vector(value, value, ir.VectorType(ir.IntType(32), LANES)(None))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> ir.Value:
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(operand(context, builder, *pair) for pair in pairs))

    by_operands = {
        1: lambda _, a: (result(a), generate),
        2: lambda _, a, b: (result(a, b), generate),
        3: lambda _, a, b, c: (result(a, b, c), generate),
    }
    return _intrinsic(by_operands[emit.__code__.co_argcount - 1])


def _call(builder: Any, name: str, result: ir.Type, *operands: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
    return builder.call(
        function, operands, fastmath=("reassoc", "nnan") if "reduce" in name else ()
    )


splat = _operation(_lanes, lambda _, x: x)
sqrt = _operation(_lanes, lambda b, x: _call(b, "sqrt", _FLOATS, x))
floor = _operation(_lanes, lambda b, x: _call(b, "floor", _FLOATS, x))
absolute = _operation(_lanes, lambda b, x: _call(b, "fabs", _FLOATS, x))
lower = _operation(_lanes, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
higher = _operation(_lanes, lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
where = _operation(_lanes, lambda b, flags, x, y: b.select(flags, x, y))
lowest = _operation(types.float32, lambda b, x: _call(b, "vector.reduce.fmin", ir.FloatType(), x))
total = _operation(
    types.float32, lambda b, x: _call(b, "vector.reduce.fadd", ir.FloatType(), ir.FloatType()(0), x)
)


def _overload(operation: Any, *symbols: Any) -> None:
    def choose(a, b):  # type: ignore[no-untyped-def]  # Numba wants the lambda's exact signature
        if isinstance(a, _Vector) or isinstance(b, _Vector):
            return lambda a, b: operation(a, b)

    for symbol in symbols:
        overload(symbol, jit_options={"forceinline": True})(choose)


_FUSED = ("contract",)
_overload(
    _operation(_lanes, lambda b, x, y: b.fadd(x, y, flags=_FUSED)), operator.add, operator.iadd
)
_overload(
    _operation(_lanes, lambda b, x, y: b.fsub(x, y, flags=_FUSED)), operator.sub, operator.isub
)
_overload(
    _operation(_lanes, lambda b, x, y: b.fmul(x, y, flags=_FUSED)), operator.mul, operator.imul
)
_overload(_operation(_lanes, lambda b, x, y: b.fdiv(x, y)), operator.truediv)
_overload(_operation(_flags, lambda b, x, y: b.fcmp_ordered("<", x, y)), operator.lt)
_overload(_operation(_flags, lambda b, x, y: b.fcmp_ordered("<=", x, y)), operator.le)
_overload(_operation(_flags, lambda b, x, y: b.fcmp_ordered(">", x, y)), operator.gt)
_overload(_operation(_flags, lambda b, x, y: b.and_(x, y)), operator.and_)
