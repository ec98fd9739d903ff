"""Wraps a library's functions for a while, under whatever names they were imported."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

Function = Callable[..., Any]


@contextlib.contextmanager
def rebound(
    functions: list[Function], wrap: Callable[[Function], Function], namespaces: list[dict[str, Any]]
) -> Iterator[None]:
    wanted = set(map(id, functions))
    bindings = [
        (namespace, name, value)
        for namespace in namespaces
        for name, value in namespace.items()
        if id(value) in wanted
    ]
    for namespace, name, function in bindings:
        namespace[name] = wrap(function)
    try:
        yield
    finally:
        for namespace, name, function in bindings:
            namespace[name] = function
