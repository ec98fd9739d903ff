"""Keeps a function whose `def` statement failed, as one does for a default or a decorator."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable

from ..aliases import Namespace
from ..frames import describe
from ..values.unavailable import Unavailable
from .statements import execute


def define_anyway(
    function: ast.FunctionDef | ast.AsyncFunctionDef,
    filename: str,
    namespace: Namespace,
    error: BaseException,
) -> None:
    """A default that needs a lost variable matters only if it is used. Any other fault waits for a call."""

    def repaired(default: ast.expr) -> ast.expr:
        try:
            value = eval(compile(ast.Expression(default), filename, "eval"), namespace)
        except Exception as fault:
            value = Unavailable(f"A default of {function.name} failed. {describe(fault)['message']}")
        name = f"_default_{default.lineno}_{default.col_offset}"
        namespace[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), default)

    namespace[function.name] = _raiser(error)
    arguments = function.args
    with contextlib.suppress(BaseException):
        arguments.defaults = [repaired(default) for default in arguments.defaults]
        arguments.kw_defaults = [default and repaired(default) for default in arguments.kw_defaults]
        execute(function, filename, namespace)


def _raiser(error: BaseException) -> Callable[..., object]:
    origin = error.__traceback__

    def fail(*_: object, **__: object) -> object:
        raise error.with_traceback(origin)

    return fail
