"""Wraps a library's functions, under whatever names they were imported."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from .aliases import Function, Namespace

Wrap = Callable[[Function], Function]


def rebind(
    functions: list[Function], wrap: Wrap, namespaces: list[Namespace]
) -> list[tuple[Namespace, str, Function]]:
    """Says what it replaced, and where."""
    wanted = set(map(id, functions))
    bindings = [
        (namespace, name, value)
        for namespace in namespaces
        for name, value in namespace.items()
        if id(value) in wanted
    ]
    for namespace, name, function in bindings:
        namespace[name] = wrap(function)
    return bindings


@contextlib.contextmanager
def rebound(functions: list[Function], wrap: Wrap, namespaces: list[Namespace]) -> Iterator[None]:
    bindings = rebind(functions, wrap, namespaces)
    try:
        yield
    finally:
        for namespace, name, function in bindings:
            namespace[name] = function
