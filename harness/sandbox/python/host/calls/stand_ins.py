"""Asks the parent for the right answer to a call of one of the student's helpers."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ..aliases import Function, Message
from ..channel import Channel
from ..values.boxes import box
from ..values.moulds import mould_of, pour
from ..values.results import to_plain
from ..values.shapes import Shape, canonical
from .deferred import with_deferred_extras
from .replays import Remote, result_of, use_of

_signature_of = functools.cache(inspect.signature)


class StandIns:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        #: What each helper returned to another step since the session last saw one of its results.
        self.unseen_results: dict[str, object] = {}
        #: The helpers of which the running call wanted more than a stand-in can give.
        self.exceeded: dict[str, None] = {}

    def call(
        self, signature: Message, helper: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> object:
        """Runs the helper itself only when the arguments do not fit the step."""
        parameters = signature["parameters"]

        def own_result() -> object:
            self.exceeded[signature["name"]] = None
            return helper(*args, **kwargs)

        if signature["returns"]["kind"] == "any":
            return self._replayed(signature, helper, args, kwargs, own_result)
        ordered, has_options = _in_order(helper, args, kwargs, [each["name"] for each in parameters])
        if ordered is None:
            return own_result()
        if has_options:
            # They often change nothing, as a flag for printing does.
            self.exceeded[signature["name"]] = None
        plain = [to_plain(value, parameter["shape"]) for value, parameter in zip(ordered, parameters)]
        question = {"type": "ask", "step": signature["name"], "args": plain}
        answer = self._channel.ask({**question, **self._example(signature)})
        if "value" not in answer:
            return own_result()
        value = with_deferred_extras(answer["value"], signature["returns"], own_result)
        value = pour(value, signature["returns"], answer.get("mould") or {})
        if _is_entrywise_call(signature, ordered):
            value = np.array(answer["value"], dtype=float).flat[0]
        return _eventually(value) if inspect.iscoroutinefunction(helper) else value

    def _replayed(
        self, signature: Message, helper: Any, args: Any, kwargs: Any, own_result: Callable[[], object]
    ) -> object:
        step = signature["name"]
        is_class = signature.get("form") == "class"

        def ask(history: list[Message]) -> Any:
            example = {} if is_class else self._example(signature)
            answer = self._channel.ask({"type": "ask", "step": step, "args": history, **example}).get("value")
            if answer is None:
                self.exceeded[step] = None
            return answer

        # An instance of a subclass has methods that the solution's class knows nothing of.
        if is_class and canonical(helper.__wrapped__.__name__) != canonical(step):
            return own_result()
        use, positional = use_of(helper, None, args, kwargs)
        answer = ask([use])
        if answer is None:
            return own_result()
        value = result_of(answer, positional)
        if is_class:
            return Remote(helper.__wrapped__, ask, [use])
        return _eventually(value) if inspect.iscoroutinefunction(helper) else value

    def _example(self, signature: Message) -> Message:
        result = self.unseen_results.pop(signature["name"], None)
        # These have been used up, and show nothing now.
        if result is None or isinstance(result, (Iterator, Awaitable)):
            return {}
        shape = signature["returns"]
        return {"example": carried(result, shape)}


def carried(result: object, shape: Shape) -> Message:
    """A result as it travels, with the containers that held it."""
    if shape["kind"] == "any":
        return {"value": box(result)}
    return {"value": to_plain(result, shape), "mould": mould_of(result, shape)}


async def _eventually(value: object) -> object:
    return value


def _is_entrywise_call(signature: Message, args: Sequence[Any]) -> bool:
    """numpy code written for a vector also takes one number, and then gives one number."""
    if signature["returns"]["kind"] != "vector":
        return False
    kinds = [parameter["shape"]["kind"] for parameter in signature["parameters"]]
    return kinds[0] == "vector" and all(np.isscalar(value) for value in args)


def _in_order(
    helper: Function, args: tuple[Any, ...], kwargs: dict[str, Any], names: list[str]
) -> tuple[Sequence[Any] | None, bool]:
    """The step's arguments, or None when some are lacking; and whether the student's own options are set."""
    count = len(names)
    if len(args) == count and not kwargs:
        return args, False
    try:
        signature = _signature_of(helper)
        bound = signature.bind(*args, **kwargs)
    except (TypeError, ValueError):
        return None, False
    bound.apply_defaults()
    ordinary = [p for p in signature.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if len(ordinary) < count:
        return _by_labs_names(args, kwargs, names), False
    has_options = any(not _is_default(bound.arguments[p.name], p.default) for p in ordinary[count:])
    return [bound.arguments[parameter.name] for parameter in ordinary[:count]], has_options


def _by_labs_names(args: tuple[Any, ...], kwargs: dict[str, Any], names: list[str]) -> list[Any] | None:
    """For a helper behind a decorator that hides its parameters."""
    given = {canonical(name): value for name, value in kwargs.items()}
    rest = [canonical(name) for name in names[len(args) :]]
    return [*args, *(given[name] for name in rest)] if rest and given.keys() == set(rest) else None


def _is_default(value: object, default: object) -> bool:
    return value is default or (isinstance(value, (int, float, str)) and (value == default) is True)
