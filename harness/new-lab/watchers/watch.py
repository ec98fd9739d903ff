"""Runs in the sandbox before a solution, and describes the calls that its own examples make.

`examples.ts` has the form of the description.
"""

from __future__ import annotations

import builtins
import contextlib
import doctest
import functools
import inspect
import json
import numbers
import sys
import time
import traceback
from collections import Counter
from typing import Any

import numpy as np

STATEMENT_SECONDS = 3
CALLS_KEPT = 6
CALLS_LOOKED_AT = 200
SAMPLE = 14
LITERAL_CHARACTERS = 3000

calls: list[dict[str, Any]] = []
watched: list[Any] = []
counts: Counter[object] = Counter()
#: By `id`. Each holds its value too, so that no other value takes the id.
origins: dict[int, tuple[object, dict[str, int]]] = {}
instances: dict[int, tuple[object, int]] = {}
busy: set[int] = set()
started: dict[object, float] = {}


class EnoughError(BaseException):
    """A long training loop has shown all that it will."""


def literal_of(value: Any) -> str:
    if hasattr(value, "iloc"):
        rows = value.iloc[:: max(1, len(value) // SAMPLE)][:SAMPLE]
        if value.ndim == 1:
            return f"pd.Series({literal_of(rows.tolist())}, name={value.name!r})"
        return f"pd.DataFrame({literal_of(rows.to_dict('list'))})"
    if isinstance(value, np.generic):
        return literal_of(value.item())
    if isinstance(value, np.ndarray) and value.size < LITERAL_CHARACTERS:
        return f"np.array({literal_of(value.tolist())})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal_of(key)}: {literal_of(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple, set)) and len(value) < LITERAL_CHARACTERS:
        items = f"[{', '.join(map(literal_of, value))}]"
        return (
            items if isinstance(value, list) else f"{'set' if isinstance(value, set) else 'tuple'}({items})"
        )
    if isinstance(value, float) and not np.isfinite(value):
        return f'float("{value}")'
    if value is None or isinstance(value, (str, int, float)):
        return repr(value)
    raise TypeError


def numbers_in(value: Any) -> dict[str, Any]:
    is_tensor = hasattr(value, "requires_grad")
    if not (is_tensor or isinstance(value, (np.ndarray, np.generic, numbers.Real, list))):
        return {}
    array = np.asarray(value.detach() if is_tensor else value)
    if array.dtype.kind not in "biuf" or array.size == 0:
        return {}
    table = array.reshape(-1, array.shape[-1] if array.ndim > 1 else 1)
    rows = table[:: max(1, len(table) // (SAMPLE if array.ndim > 1 else 4 * SAMPLE)), :SAMPLE].astype(float)
    finite = array[np.isfinite(array)]
    return {
        "type": {"b": "bool", "f": "float"}.get(array.dtype.kind, "int"),
        "shape": array.shape,
        "rows": np.nan_to_num(rows).round(7).tolist(),
        "range": [float(finite.min()), float(finite.max())],
        "holder": "tensor" if is_tensor else "list" if isinstance(value, list) else None,
    }


def describe(value: Any) -> dict[str, Any]:
    seen: dict[str, Any] = {"kind": type(value).__name__, "from": origins.get(id(value), (0, None))[1]}
    if any(value is function for function in watched):
        return {**seen, "function": value.__name__}
    with contextlib.suppress(Exception):
        seen["numbers"] = numbers_in(value) or None
    with contextlib.suppress(Exception):
        if len(literal := literal_of(value)) < LITERAL_CHARACTERS:
            seen["literal"] = literal
            plain = value.item() if isinstance(value, np.generic) else value
            if json.loads(json.dumps(plain, allow_nan=False)) == plain:
                seen["json"] = json.dumps(plain)
    return seen


def stop_if_long() -> None:
    frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
    statement = next((frame.f_code for frame in frames if frame.f_code.co_name == "<module>"), None)
    if time.process_time() - started.setdefault(statement, time.process_time()) > STATEMENT_SECONDS:
        raise EnoughError


def begin(function: Any, owner: object, args: Any, kwargs: Any) -> dict[str, Any] | None:
    """A description of the call, unless enough like it are known."""
    call: dict[str, Any] = {"name": function.__name__}
    if owner is not None:
        instance = instances.setdefault(id(owner), (owner, len(instances)))[1]
        call = {"name": type(owner).__name__, "method": function.__name__, "instance": instance}
    key = (call["name"], call.get("method"))
    counts[key] += 1
    if counts[key] % 100 == 1 or counts[key] < 100:
        stop_if_long()
    if counts[key] > CALLS_LOOKED_AT or counts[key, "kept"] >= CALLS_KEPT:
        return None
    bound = inspect.signature(function).bind(*args, **kwargs)
    passed = list(bound.arguments)
    bound.apply_defaults()
    values = list(bound.arguments.items())[owner is not None :]
    form = (
        *call.values(),
        *(
            str(each)[:40] if isinstance(each, (str, int, dict)) else getattr(each, "shape", 0)
            for _, each in values
        ),
    )
    counts[form] += 1
    if counts[form] > 2:
        return None
    counts[key, "kept"] += 1
    return {**call, "args": {name: {**describe(each), "isPassed": name in passed} for name, each in values}}


def finish(call: dict[str, Any], result: object, owner: object) -> None:
    calls.append({**call, "givesData": result is not None and result is not owner})
    parts = list(enumerate(result)) if isinstance(result, tuple) else []
    for place, part in [({}, result), *(({"part": i, "of": len(parts)}, part) for i, part in parts)]:
        if owner is None and part is not None and not isinstance(part, (str, numbers.Number)):
            origins.setdefault(id(part), (part, {"call": len(calls) - 1, **place}))


def watching(function: Any, *, is_method: bool) -> Any:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        owner = args[0] if is_method else None
        subject = id(owner if is_method else function)
        if subject in busy:
            return function(*args, **kwargs)
        call = begin(function, owner, args, kwargs)
        busy.add(subject)
        try:
            result = function(*args, **kwargs)
        except EnoughError:
            if call:
                calls.append({**call, "givesData": owner is None})
            raise
        finally:
            busy.discard(subject)
        if call:
            finish(call, result, owner)
        return result

    return wrapper


def labgrade_watch(value: Any) -> Any:
    if inspect.isfunction(value):
        value = watching(value, is_method=False)
    elif isinstance(value, type):
        for name, method in list(vars(value).items()):
            if inspect.isfunction(method) and (name[0] != "_" or name in ("__init__", "__call__")):
                setattr(value, name, watching(method, is_method=True))
    watched.append(value)
    return value


def run_examples(value: Any, namespace: dict[str, Any]) -> None:
    for example in doctest.DocTestParser().get_examples(inspect.getdoc(value) or ""):
        with contextlib.suppress(BaseException):
            exec(compile(example.source, "<string>", "exec"), namespace)


def labgrade_calls() -> str:
    for value in list(watched):
        members = list(vars(value).values()) if isinstance(value, type) else [value]
        functions = [inspect.unwrap(member) for member in members if inspect.isfunction(member)]
        namespace = {"np": np, **(functions[0].__globals__ if functions else {})}
        for documented in [value, *functions] if isinstance(value, type) else functions:
            with contextlib.suppress(ValueError):
                run_examples(documented, namespace)
        if (
            functions
            and value.__name__.startswith(("test", "main", "demo"))
            and not counts[value.__name__, None]
        ):
            started.clear()
            with contextlib.suppress(BaseException):
                value()
    return json.dumps(calls)


vars(builtins).update(labgrade_watch=labgrade_watch)
