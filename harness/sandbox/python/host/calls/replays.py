"""Stands in for a function or class of any type, by the histories of uses that `protocol.ts` describes."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..aliases import Function, Message
from ..values.boxes import box, opaque, unbox

ITSELF = opaque("self")
#: Each use replays those before it.
MAX_USES = 200

#: Gives the answer to a history, or None when the solution has none.
Ask = Callable[[list[Message]], Any]


def replay(step: Function, history: list[Message]) -> Message:
    """The solution's side: the last use's result, and those of its arguments that it changed."""
    subject: Any = None
    for use in history:
        name, args, keywords = use.get("name"), unbox(use["args"]), unbox(use["keywords"])
        before = [box(argument) for argument in args]
        if name is None:
            result = subject = step(*args, **keywords)
        elif use["use"] == "set":
            setattr(subject, name, args[0])
            result = None
        else:
            attribute = getattr(subject, name)
            result = attribute(*args, **keywords) if use["use"] == "call" else attribute
    changes = [after if (after := box(argument)) != was else None for argument, was in zip(args, before)]
    is_itself = result is subject and inspect.isclass(step)
    return {"result": ITSELF if is_itself else box(result), "changes": changes}


def use_of(own: Any, name: str | None, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Message, Any]:
    """By position as far as can be, since the student may name parameters as they like."""
    with contextlib.suppress(TypeError, ValueError):
        bound = inspect.signature(own).bind(*args, **kwargs)
        args, kwargs = bound.args, bound.kwargs
    use = {"use": "call", "args": [box(argument) for argument in args], "keywords": box(kwargs)}
    return ({**use, "name": name} if name else use), args


def result_of(answer: Message, args: Any) -> Any:
    for argument, change in zip(args, answer["changes"]):
        if change is None:
            continue
        if isinstance(argument, np.ndarray):
            argument[...] = np.reshape(unbox(change), argument.shape)
        elif isinstance(argument, list):
            argument[:] = unbox(change)
        elif isinstance(argument, dict):
            argument.clear()
            argument.update(unbox(change))
    return unbox(answer["result"])


class Remote:
    """Acts as an instance of the solution's class."""

    def __init__(self, own: type, ask: Ask, history: list[Message]) -> None:
        vars(self).update(_own=own, _ask=ask, _history=history)

    def _do(self, use: Message, args: Any = ()) -> Any:
        history = [*self._history, use]
        answer = self._ask(history) if len(history) <= MAX_USES else self._ask([])
        if answer is None:
            raise AttributeError(f"the right {self._own.__name__} cannot stand in for {use['name']}")
        if use["use"] != "get":
            vars(self)["_history"] = history
        result = result_of(answer, args)
        return self if answer["result"] == ITSELF else result

    def __getattr__(self, name: str) -> Any:
        if name in ("_own", "_ask", "_history") or (name.startswith("__") and name != "__call__"):
            raise AttributeError(name)
        method = getattr(self._own, name, None)
        if not inspect.isfunction(method):
            return self._do({"use": "get", "name": name, "args": [], "keywords": {}})
        return lambda *args, **kwargs: self._do(*use_of(method.__get__(self), name, args, kwargs))

    def __setattr__(self, name: str, value: object) -> None:
        self._do({"use": "set", "name": name, "args": [box(value)], "keywords": {}})

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self.__getattr__("__call__")(*args, **kwargs)
