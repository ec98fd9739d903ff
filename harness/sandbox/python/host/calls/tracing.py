"""Reports calls of the student's own functions, and lets the parent answer for one of them."""

from __future__ import annotations

import functools
import inspect
from collections import Counter
from types import FunctionType
from typing import Any

from ..aliases import Function, Message, Namespace
from ..channel import Channel
from ..frames import own_code
from ..values.moulds import mould_of, pour
from ..values.results import to_plain
from ..values.shapes import UNKNOWN

#: An array, where the student's function has shown no container of its own.
NUMERIC = {"kind": "vector"}
NUMBER = {"kind": "number"}


def _is_students(value: object) -> bool:
    return isinstance(value, FunctionType) and own_code(inspect.unwrap(value)) is not None


class Tracer:
    """It touches nothing until a round asks for tracing, which right work never needs."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._request: Message | None = None
        self._is_installed = False
        self._calls: Counter[str] = Counter()

    def begin(self, request: Message | None, namespaces: list[Namespace]) -> None:
        self._request = request
        self._calls.clear()
        if request is None or self._is_installed:
            return
        self._is_installed = True
        traced = functools.cache(self._traced)
        for namespace in namespaces:
            namespace.update({key: traced(value) for key, value in namespace.items() if _is_students(value)})

    def _traced(self, function: Function) -> Function:
        name = function.__name__

        @functools.wraps(function)
        def traced(*args: object, **kwargs: object) -> object:
            if self._request is None:
                return function(*args, **kwargs)
            self._calls[name] += 1
            is_reported = self._calls[name] <= self._request["reportedCalls"]
            if is_reported:
                self._channel.send({"type": "enter", "name": name})
            try:
                mend = self._request.get("mend")
                if mend and mend["name"] == name:
                    return self._mended(function, args, kwargs, runs_own=mend["runsOwn"])
                return function(*args, **kwargs)
            finally:
                if is_reported:
                    self._channel.send({"type": "leave"})

        return traced

    def _mended(
        self, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any], *, runs_own: bool
    ) -> object:
        given = inspect.signature(function).bind(*args, **kwargs).arguments.values() if kwargs else args
        plain = [to_plain(value, UNKNOWN) for value in given]
        question: Message = {"type": "ask", "step": function.__name__, "args": plain}
        own = failure = None
        try:
            own = function(*args, **kwargs) if runs_own else None
        except Exception as error:
            failure = error
        mould = {} if own is None else mould_of(own, UNKNOWN)
        if own is not None:
            question["example"] = {"value": to_plain(own, UNKNOWN)}
        answer = self._channel.ask(question)
        if "value" in answer:
            shape = NUMBER if isinstance(own, float) else UNKNOWN if mould else NUMERIC
            return pour(answer["value"], shape, mould)
        if failure:
            raise failure
        return own if runs_own else function(*args, **kwargs)
