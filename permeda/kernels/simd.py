"""A vector of eight numbers for numba kernels, with arithmetic that reads like NumPy's.

Left to itself, LLVM vectorises neither a roulette nor loops as short as ours. These vectors are
LLVM's portable ones: every processor runs them, and with the same results. A scalar operand is
converted to the vector's type. Nothing here checks bounds: pad arrays with `padded`.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_jitable, register_model, type_callable

LANES = 8
_INDEX = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # Its own annotations count the typing context as an argument.


@register_jitable
def padded(count: int) -> int:
    """The least whole number of vectors' lanes that holds `count` numbers."""
    return (count + LANES - 1) & -LANES


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros whose vectors do not straddle cache lines, as those of NumPy's arrays may."""
    size = prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.dtype).get_value_type(), LANES))


def _shuffle(builder: Any, left: Any, right: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, len(lanes)), list(lanes)))


def _broadcast(context: Any, builder: Any, value: Any, kind: Any, vector: Vector) -> Any:
    if isinstance(kind, Vector):
        return value
    empty = context.get_value_type(vector)(ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, vector.dtype), _INDEX(0))
    return _shuffle(builder, first, empty, [0] * LANES)


def _address(
    context: Any, builder: Any, kind: Any, array: Any, index: Any, index_kind: Any, lanes: int
) -> Any:
    assert kind.layout == "C", "A vector is eight numbers that lie side by side."
    several = hasattr(index_kind, "types")
    parts = (
        zip(cgutils.unpack_tuple(builder, index), index_kind, strict=True)
        if several
        else [(index, index_kind)]
    )
    indices = [context.cast(builder, part, part_kind, types.intp) for part, part_kind in parts]
    pointer = cgutils.get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, array), indices
    )
    return builder.bitcast(pointer, ir.VectorType(context.get_data_type(kind.dtype), lanes).as_pointer())


def _compare(symbol: str) -> Callable[..., Any]:
    def emit(builder: Any, dtype: Any, left: Any, right: Any) -> Any:
        method = builder.fcmp_ordered if dtype in types.real_domain else builder.icmp_signed
        return method(symbol, left, right)

    return emit


def _instruction(for_integers: str, for_floats: str = "") -> Callable[..., Any]:
    return lambda builder, dtype, left, right: getattr(
        builder, for_floats if dtype in types.real_domain else for_integers
    )(left, right)


def _pick(symbol: str) -> Callable[..., Any]:
    return lambda builder, dtype, left, right: builder.select(
        _compare(symbol)(builder, dtype, left, right), left, right
    )


def _define(emit: Callable[..., Any], *functions: Any, mask: bool = False) -> None:
    """Teach numba a function of two operands, at least one of them a vector."""

    def typer(left, right):  # type: ignore[no-untyped-def]  # numba compares the signature with its own
        vectors = {kind for kind in (left, right) if isinstance(kind, Vector)}
        if len(vectors) == 1:
            return Vector(types.boolean) if mask else vectors.pop()
        return None

    def lower(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        vector = next(kind for kind in signature.args if isinstance(kind, Vector))
        pairs = zip(operands, signature.args, strict=True)
        return emit(builder, vector.dtype, *(_broadcast(context, builder, *pair, vector) for pair in pairs))

    for function in functions:
        type_callable(function)(lambda context: typer)
        for kinds in (Vector, Vector), (Vector, types.Number), (types.Number, Vector):
            lower_builtin(function, *kinds)(lower)


def maximum(left: Any, right: Any) -> Any:
    """The larger operand in each lane."""


def minimum(left: Any, right: Any) -> Any:
    """The smaller operand in each lane."""


_define(_pick(">"), maximum)
_define(_pick("<"), minimum)
_define(_instruction("add", "fadd"), operator.add, operator.iadd)
_define(_instruction("sub", "fsub"), operator.sub, operator.isub)
_define(_instruction("mul", "fmul"), operator.mul, operator.imul)
_define(_instruction("sdiv", "fdiv"), operator.truediv)
_define(_instruction("and_"), operator.and_, operator.iand)
_define(_instruction("or_"), operator.or_, operator.ior)
_define(_instruction("xor"), operator.xor, operator.ixor)
_define(_instruction("shl"), operator.lshift)
_define(_instruction("lshr"), operator.rshift)
for _function, _symbol in (operator.lt, "<"), (operator.le, "<="), (operator.gt, ">"), (operator.ge, ">="):
    _define(_compare(_symbol), _function, mask=True)


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The eight numbers from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(
            _address(context, builder, array, values[0], values[1], signature.args[1], LANES), align=4
        )

    return Vector(array.dtype)(array, index), emit


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write a vector from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        value = _broadcast(context, builder, values[2], vector, Vector(array.dtype))
        builder.store(
            value, _address(context, builder, array, values[0], values[1], signature.args[1], LANES), align=4
        )

    return types.none(array, index, vector), emit


@intrinsic
def columns(_: Any, table: Any, rows: Any, first: Any) -> Any:
    """Four columns of `table[rows]` from `first` on, for a vector of rows or the first of eight in a run."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def row(lane: int) -> Any:
            if isinstance(rows, Vector):
                number = builder.zext(builder.extract_element(values[1], _INDEX(lane)), cgutils.intp_t)
            else:
                number = builder.add(values[1], cgutils.intp_t(lane))
            index = context.make_tuple(builder, pair, [number, values[2]])
            return builder.load(_address(context, builder, table, values[0], index, pair, 4), align=4)

        pair = types.UniTuple(types.intp, 2)
        # A 4 x 4 transposition in each half of the vectors.
        a, b, c, d = (_shuffle(builder, row(lane), row(lane + 4), range(LANES)) for lane in range(4))
        found = []
        for zipped in (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15):
            upper, lower = _shuffle(builder, a, b, zipped), _shuffle(builder, c, d, zipped)
            for paired in (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15):
                found.append(_shuffle(builder, upper, lower, paired))
        return context.make_tuple(builder, signature.return_type, found)

    return types.UniTuple(Vector(table.dtype), 4)(
        table, rows if isinstance(rows, Vector) else types.intp, types.intp
    ), emit


@intrinsic
def gather(_: Any, array: Any, cells: Any) -> Any:
    """`array.flat[cells]`, for a vector of cells."""
    result = Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        found = context.get_value_type(result)(ir.Undefined)
        for lane in map(_INDEX, range(LANES)):
            cell = builder.zext(builder.extract_element(values[1], lane), cgutils.intp_t)
            found = builder.insert_element(found, builder.load(builder.gep(data, [cell])), lane)
        return found

    return result(array, cells), emit


@intrinsic
def full(_: Any, value: Any, dtype: Any) -> Any:
    """`value` in every lane."""
    vector = Vector(dtype.dtype)
    return vector(value, dtype), lambda context, builder, _, values: _broadcast(
        context, builder, values[0], value, vector
    )


@intrinsic
def lane_numbers(_: Any, dtype: Any) -> Any:
    """The vector 0, 1, ..., 7."""
    vector = Vector(dtype.dtype)
    return vector(dtype), lambda context, *_: context.get_value_type(vector)(list(range(LANES)))


@intrinsic
def astype(_: Any, vector: Any, dtype: Any) -> Any:
    """Convert integers to floats, floats to integers (towards zero), or a mask to 0 and 1."""
    result = Vector(dtype.dtype)
    instruction = (
        "zext"
        if vector.dtype == types.boolean
        else "fptosi"
        if vector.dtype in types.real_domain
        else "sitofp"
    )
    return result(vector, dtype), lambda context, builder, _, values: getattr(builder, instruction)(
        values[0], context.get_value_type(result)
    )


@intrinsic
def view(_: Any, vector: Any, dtype: Any) -> Any:
    """The same bits as another type."""
    result = Vector(dtype.dtype)
    return result(vector, dtype), lambda context, builder, _, values: builder.bitcast(
        values[0], context.get_value_type(result)
    )


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """The vector `chosen` where the mask is true, else `otherwise`."""
    return chosen(mask, chosen, otherwise), lambda context, builder, _, values: builder.select(
        values[0], values[1], _broadcast(context, builder, values[2], otherwise, chosen)
    )


@intrinsic
def lane(_: Any, vector: Any, number: Any) -> Any:
    """One number of a vector."""
    return vector.dtype(vector, number), lambda _, builder, __, values: builder.extract_element(*values)


@intrinsic
def last_true(_: Any, mask: Any) -> Any:
    """The last lane in which the mask is true, or -1."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))
        return builder.sub(ir.IntType(64)(63), builder.ctlz(bits, cgutils.false_bit))

    return types.int64(mask), emit


@intrinsic(prefer_literal=True)
def shift(_: Any, vector: Any, steps: Any) -> Any:
    """Move every number up by a constant number of lanes, with zeros coming in."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = [max(lane - steps.literal_value, -1) % (2 * LANES) for lane in range(LANES)]
        return _shuffle(builder, values[0], values[0].type(None), lanes)

    return vector(vector, steps), emit


@intrinsic
def square_root(_: Any, vector: Any) -> Any:
    """The square roots of 32-bit floats."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [values[0].type])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.sqrt.v8f32"), values)

    return vector(vector), emit
