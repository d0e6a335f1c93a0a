"""A result as bytes: zlib of one line of JSON followed by the arrays that it describes. No pickle."""

import json
import zlib

import numpy as np

from permeda.result import Result

MAX_BYTES = 2**30
_DTYPES = {name: np.dtype(f"<{name}") for name in ("f8", "f4", "i8", "i4")}


def encode(result: Result) -> bytes:
    arrays = [result.values, result.history, result.orders, result.sources, *result.traces.values()]
    kinds = [array.dtype.str[1:] if array.dtype.str[1:] in _DTYPES else "f8" for array in arrays]
    header = {
        "objectives": result.objectives,
        "evaluations": int(result.evaluations),
        "seconds": result.seconds,
        "generators": result.generators,
        "traces": list(result.traces),
        "arrays": [(kind, *array.shape) for kind, array in zip(kinds, arrays, strict=True)],
    }
    parts = [json.dumps(header, separators=(",", ":")).encode() + b"\n"]
    parts += [np.asarray(array, _DTYPES[kind]).tobytes() for kind, array in zip(kinds, arrays, strict=True)]
    # Traces hardly shrink, so they are not worth the time.
    level = 0 if result.traces else 1
    return zlib.compress(b"".join(part + bytes(-len(part) % 8) for part in parts), level)


def decode(blob: bytes) -> Result | None:
    """The result, or None if the bytes are not one."""
    try:
        data = bytearray(zlib.decompressobj().decompress(blob, MAX_BYTES))
        offset = data.index(b"\n") + 1
        header = json.loads(data[:offset].decode())
        arrays = []
        for kind, *shape in header["arrays"]:
            offset += -offset % 8
            arrays.append(np.ndarray(shape, _DTYPES[kind], data, offset))
            offset += arrays[-1].nbytes
        values, history, orders, sources, *traces = arrays
        return Result(
            objectives=tuple(header["objectives"]),
            orders=orders,
            values=values,
            history=history,
            evaluations=header["evaluations"],
            seconds=header["seconds"],
            sources=sources,
            generators=tuple(header["generators"]),
            traces=dict(zip(header["traces"], traces, strict=True)),
        )
    except (zlib.error, ValueError, KeyError, TypeError, OverflowError):
        return None
