"""Gives students what numpy has only renamed or stopped forgiving, so that their version need not be ours."""

from __future__ import annotations

import ast
import builtins
import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..frames import is_students
from .versions import forgiving_lines

#: Two spellings of one thing. Whichever this numpy lacks is the other.
_SYNONYMS = """
    float_:float64 complex_:complex128 cfloat:complex128 longfloat:longdouble string_:bytes_ unicode_:str_
    bool8:bool_ int0:intp NaN:nan NAN:nan Inf:inf Infinity:inf infty:inf PINF:inf trapz:trapezoid product:prod
    cumproduct:cumprod round_:round alltrue:all sometrue:any row_stack:vstack mat:asmatrix concat:concatenate
    pow:power permute_dims:transpose acos:arccos asin:arcsin atan:arctan atan2:arctan2 acosh:arccosh
    asinh:arcsinh atanh:arctanh
""".split()
_DROPPED: dict[str, object] = {
    **{kind.__name__: kind for kind in (float, int, bool, complex, object, str)},
    "math": math,
    "NINF": -math.inf,
    "asfarray": lambda a, dtype=float: np.asarray(a, dtype if np.dtype(dtype).kind in "fc" else float),
    "asscalar": lambda a: a.item(),
    "in1d": lambda ar1, ar2, *args, **kwargs: np.isin(ar1, ar2, *args, **kwargs).ravel(),
}

_TAKING_NUMBERS = """
    float int sqrt exp expm1 log log2 log10 log1p pow fabs floor ceil sin cos tan tanh isnan isinf isfinite
""".split()
_LEAVES = frozenset((int, str, ast.Name, ast.Constant, ast.Load))
_AS_NUMBER = "__as_number__"
_ADD_STAR_NAMES = "__add_star_names__"


def install(forbidden: list[str]) -> None:
    known = vars(np)
    pairs = [pair.split(":") for pair in _SYNONYMS]
    # A forbidden function must not come back under its other name.
    pairs = [pair for pair in pairs if not any(f"numpy.{name}" in forbidden for name in pair)]
    synonyms = {a: known[b] for pair in pairs for a, b in (pair, pair[::-1]) if b in known}
    moved = vars(known["exceptions"]) if "exceptions" in known else {}
    exceptions = {name: value for name, value in moved.items() if isinstance(value, type)}
    supplied = {
        name: value
        for name, value in {**_DROPPED, **exceptions, **synonyms}.items()
        if name not in known and f"numpy.{name}" not in forbidden
    }
    refuse = known["__getattr__"]

    def look_up(name: str) -> object:
        # Libraries probe for these names to learn which numpy they have.
        return supplied[name] if name in supplied and is_students(sys._getframe(1)) else refuse(name)

    starred = {name: value for name, value in supplied.items() if name not in vars(builtins)}
    hiding = {name: _built_in_or_numpy(name) for name in ("max", "min", "round")}
    known["__getattr__"] = look_up
    vars(builtins)[_AS_NUMBER] = _as_number
    # A name that the student has defined stays theirs, as it would under a numpy that lacks it.
    vars(builtins)[_ADD_STAR_NAMES] = lambda scope: scope.update({**starred, **scope, **hiding})


def _built_in_or_numpy(name: str) -> Callable[..., object]:
    """From numpy 2, `from numpy import *` hides these built-ins. Students rely on either."""

    def either(*args: object, **kwargs: object) -> object:
        try:
            return getattr(builtins, name)(*args, **kwargs)
        except (TypeError, ValueError):
            return getattr(np, name)(*args, **kwargs)

    return either


def _as_number(value: Any, receiver: Any) -> object:
    if not (isinstance(value, np.ndarray) and value.size == 1 and value.ndim):
        return value
    is_numeric_array = isinstance(receiver, np.ndarray) and receiver.dtype != object
    if (
        is_numeric_array
        or receiver is float
        or receiver is int
        or getattr(receiver, "__self__", None) is math
    ):
        return value.item()
    return value


def _refuses_one_entry() -> bool:
    try:
        float(np.ones(1))
    except TypeError:
        return True
    return False


def adapt(tree: ast.Module, filename: str) -> None:
    tree.body = [part for statement in tree.body for part in _with_star_names(statement)]
    if _refuses_one_entry():
        _forgive_one_entry(tree, filename)


def _forgive_one_entry(tree: ast.Module, filename: str) -> None:
    """Until numpy 2.4, `float(a)`, `math.sqrt(a)` and `w[j] = a` took any array of one entry."""
    for node in _branches(tree):
        if isinstance(node, ast.Call) and node.args:
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in _TAKING_NUMBERS and _is_path(node.func) and not isinstance(node.args[0], ast.Starred):
                node.args[0] = _converted(node.args[0], node.func, filename, node.lineno)
        elif isinstance(node, (ast.Assign, ast.AugAssign)):
            target, *others = node.targets if isinstance(node, ast.Assign) else [node.target]
            if not others and isinstance(target, ast.Subscript) and _is_path(target.value):
                node.value = _converted(node.value, target.value, filename, node.lineno)


def _branches(tree: ast.AST) -> list[ast.AST]:
    """The nodes that may hold others. Every submission pays for this, and `ast.walk` takes thrice as long."""
    nodes = [tree]
    for node in nodes:
        for field in vars(node).values():
            for child in field if type(field) is list else (field,):
                if type(child) not in _LEAVES and isinstance(child, ast.AST):
                    nodes.append(child)
    return nodes


def _is_path(node: ast.expr) -> bool:
    """Whether it can be evaluated twice, as `net["w"]` and `self.w` can."""
    return not any(isinstance(inner, (ast.Call, ast.NamedExpr, ast.Await)) for inner in ast.walk(node))


def _converted(value: ast.expr, receiver: ast.expr, filename: str, line: int) -> ast.expr:
    forgiving_lines.add((filename, line))
    function = ast.copy_location(ast.Name(_AS_NUMBER, ast.Load()), value)
    return ast.copy_location(ast.Call(function, [value, receiver], []), value)


def _with_star_names(statement: ast.stmt) -> list[ast.stmt]:
    if not (
        isinstance(statement, ast.ImportFrom)
        and statement.module in ("numpy", "pylab", "matplotlib.pylab")
        and statement.names[0].name == "*"
    ):
        return [statement]
    [more] = ast.parse(f"{_ADD_STAR_NAMES}(globals())").body
    for node in ast.walk(more):
        ast.copy_location(node, statement)
    return [statement, more]
