"""Tells a function that is still a stub by what it does, since an error's words can be anything."""

from __future__ import annotations

import dis
import inspect
import traceback

from ..aliases import Function
from ..frames import is_students


def is_stubs_error(error: BaseException, function: Function | None) -> bool:
    """Whether the function went straight to a `raise` of its own, with no code but a starter's before it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    code = frames[-1].f_code
    is_the_step = function is not None and getattr(inspect.unwrap(function), "__code__", None) is code
    # A method of a step is the first of the student's frames. A private helper is not.
    if not is_the_step and next(filter(is_students, frames), None) is not frames[-1]:
        return False
    before = [each for each in dis.get_instructions(code) if each.offset <= frames[-1].f_lasti]
    if before[-1].opname != "RAISE_VARARGS" or any(
        each.opcode in dis.hasjrel + dis.hasjabs for each in before
    ):
        return False
    has_variables = code.co_nlocals > code.co_argcount + code.co_kwonlyargcount
    return isinstance(error, NotImplementedError) or not has_variables
