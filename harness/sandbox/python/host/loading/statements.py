"""Sorts and runs single top-level statements."""

from __future__ import annotations
import __future__

import ast
import inspect
from collections.abc import Awaitable
from types import ModuleType

from ..aliases import Namespace

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# Annotations are never evaluated, so a wrong one costs nothing. Notebooks may await at the top level.
FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_QUICK_BUILTINS = frozenset("abs dict float frozenset int len list max min range set slice str tuple".split())
_TYPE_MAKERS = frozenset("namedtuple NamedTuple NewType TypedDict TypeVar partial".split())


def execute(statement: ast.stmt, filename: str, namespace: Namespace) -> None:
    code = compile(ast.Module([statement], []), filename, "exec", FLAGS, dont_inherit=True)
    settle(eval(code, namespace))


def evaluate(expression: ast.expr, filename: str, namespace: Namespace) -> object:
    code = compile(ast.Expression(expression), filename, "eval", FLAGS, dont_inherit=True)
    return settle(eval(code, namespace))


def settle(value: object) -> object:
    """Waits for the value if it is awaitable."""
    if not inspect.isawaitable(value):
        return value
    import asyncio  # Slow to import, and seldom needed.

    async def wait(awaitable: Awaitable[object]) -> object:
        return await awaitable

    return asyncio.run(wait(value))


def runs_no_code(statement: ast.stmt) -> bool:
    if not isinstance(statement, FUNCTIONS) or statement.decorator_list:
        return False
    defaults = [*statement.args.defaults, *statement.args.kw_defaults]
    return all(default is None or isinstance(default, ast.Constant) for default in defaults)


def is_definition(statement: ast.stmt, namespace: Namespace) -> bool:
    """Whether it only imports, defines or sets a constant, and so still runs once time is up."""
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)):
        return True
    if isinstance(statement, (ast.If, ast.Try)):
        return any(is_definition(inner, namespace) for inner in statement.body) and all(
            _is_quick(inner, namespace) or is_definition(inner, namespace) for inner in statement.body
        )
    return isinstance(statement, (ast.Assign, ast.AnnAssign)) and _is_quick(statement, namespace)


def _is_quick(node: ast.AST, namespace: Namespace) -> bool:
    if isinstance(node, ast.Lambda):
        return True
    if isinstance(node, (ast.For, ast.While, ast.comprehension)):
        return False
    if isinstance(node, ast.Call) and not _is_quick_function(node.func, namespace):
        return False
    return all(_is_quick(child, namespace) for child in ast.iter_child_nodes(node))


def _is_quick_function(function: ast.expr, namespace: Namespace) -> bool:
    while isinstance(function, ast.Attribute):
        function = function.value
    if not isinstance(function, ast.Name):
        return False
    root = namespace.get(function.id)
    if isinstance(root, ModuleType):
        return root.__name__.partition(".")[0] in ("numpy", "math", "collections", "functools", "typing")
    return function.id in _QUICK_BUILTINS or function.id in _TYPE_MAKERS
