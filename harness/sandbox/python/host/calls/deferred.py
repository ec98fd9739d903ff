"""A stand-in knows only the fields that the lab names. Any others come from the student's own helper."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ..aliases import Function
from ..values.operators import is_special
from ..values.results import named_fields
from ..values.shapes import Shape, canonical, fields_of


def with_deferred_extras(answer: Any, shape: Shape, own_result: Callable[[], Any]) -> object:
    """`own_result` is called once at most, and only if an extra field is used."""
    named, result = fields_of(shape), functools.cache(own_result)

    def field(key: Any) -> Deferred:
        if isinstance(key, int):
            return Deferred(lambda: result()[key])
        return Deferred(lambda: (named_fields(result(), shape) or {})[key])

    if named and isinstance(answer, dict):
        return {name: item if canonical(name) in named else field(name) for name, item in answer.items()}
    if named and isinstance(answer, list):
        return [item if index < len(named) else field(index) for index, item in enumerate(answer)]
    return answer


class Deferred:
    """Acts as a value that is computed when it is used. Unpacking a tuple that holds it is no use."""

    def __init__(self, compute: Callable[[], Any]) -> None:
        self._compute = compute

    def __getattr__(self, name: str) -> Any:
        if is_special(name) or name == "_compute":
            raise AttributeError(name)
        return getattr(self._compute(), name)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._compute()(*args, **kwargs)

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        return np.array(self._compute(), dtype=dtype)


def _forward(name: str, function: Function) -> None:
    setattr(Deferred, f"__{name}__", lambda self, *others: function(self._compute(), *others))


def _reflected(function: Function) -> Function:
    return lambda right, left: function(left, right)


for _function in (abs, bool, float, format, int, iter, len, repr, round, str):
    _forward(_function.__name__, _function)
for _name in "eq ne lt le gt ge neg invert index getitem setitem".split():
    _forward(_name, getattr(operator, _name))
for _name in "add sub mul truediv floordiv mod pow matmul".split():
    _forward(_name, getattr(operator, _name))
    _forward(f"r{_name}", _reflected(getattr(operator, _name)))
