"""Asks the parent for the right answer to a call of one of the student's helpers."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Awaitable, Iterator
from typing import Any

from .channel import Channel, Message
from .moulds import mould_of, pour
from .results import to_plain
from .steps import Function

_signature_of = functools.cache(inspect.signature)


class StandIns:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        #: What each helper returned to another step since the session last saw one of its results.
        self.unseen_results: dict[str, object] = {}

    def call(
        self, signature: Message, helper: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> object:
        """Runs the helper itself only when the arguments do not fit the step."""
        parameters = signature["parameters"]
        ordered = _in_order(helper, args, kwargs, len(parameters))
        if ordered is None:
            return helper(*args, **kwargs)
        plain = [to_plain(value, parameter["shape"]) for value, parameter in zip(ordered, parameters)]
        question = {"type": "ask", "step": signature["name"], "args": plain}
        answer = self._channel.ask({**question, **self._example(signature)})
        if "value" not in answer:
            return helper(*args, **kwargs)
        value = pour(answer["value"], signature["returns"], answer.get("mould") or {})
        return _eventually(value) if inspect.iscoroutinefunction(helper) else value

    def _example(self, signature: Message) -> Message:
        result = self.unseen_results.pop(signature["name"], None)
        # These have been used up, and show nothing now.
        if result is None or isinstance(result, (Iterator, Awaitable)):
            return {}
        shape = signature["returns"]
        return {"example": {"value": to_plain(result, shape), "mould": mould_of(result, shape)}}


async def _eventually(value: object) -> object:
    return value


def _in_order(helper: Function, args: tuple[Any, ...], kwargs: dict[str, Any], count: int) -> Any:
    """The step's arguments. None when some are lacking, or when the student's own options are in use."""
    if len(args) == count and not kwargs:
        return args
    try:
        signature = _signature_of(helper)
        bound = signature.bind(*args, **kwargs)
    except (TypeError, ValueError):
        return None
    bound.apply_defaults()
    ordinary = [p for p in signature.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if len(ordinary) < count or any(bound.arguments[p.name] is not p.default for p in ordinary[count:]):
        return None
    return [bound.arguments[parameter.name] for parameter in ordinary[:count]]
