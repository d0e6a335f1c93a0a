"""What a loaded function does, read from its bytecode, since a notebook cell has no file."""

import dis
from bisect import bisect_left
from collections.abc import Iterator
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import CodeType
from typing import Any


def all_steps(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of the code and of the functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from all_steps(constant)


def instructions(code: CodeType) -> Iterator[object]:
    """Bytecode without what line breaks and docstrings put into it."""
    bytecode: Any = dis.Bytecode(code)
    steps = [step for step in bytecode if step.opname not in ("NOP", "EXTENDED_ARG")]
    offsets = [step.offset for step in steps]
    yield (
        code.co_argcount,
        code.co_kwonlyargcount,
        code.co_varnames,
        code.co_flags & (CO_VARARGS | CO_VARKEYWORDS),
    )
    for step in steps:
        yield step.opname
        if step.opcode in dis.hasconst:
            yield code.co_consts[step.arg]
        elif step.opcode in dis.hasjrel:
            yield bisect_left(offsets, step.argval)
        else:
            yield step.arg, step.argrepr
    for entry in bytecode.exception_entries:
        yield [bisect_left(offsets, offset) for offset in entry[:3]]
