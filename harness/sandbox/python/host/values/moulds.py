"""Describes the containers of a student's result, and pours a stand-in's answer into the same ones."""

from __future__ import annotations

import contextlib
import inspect
import sys
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..aliases import Message
from ..frames import unpacking_count
from .results import named_fields
from .shapes import UNKNOWN, Shape, canonical, fields_of, item_shape, python_name

MAX_DEPTH = 3
# Enough for a tuple that stands for a record. The last one serves for the rest of a list.
MAX_ITEMS = 5
MAX_FIELDS = 20


def mould_of(value: Any, shape: Shape, depth: int = 0) -> Message:
    kind = type(value)
    mould: Message = {"type": kind.__name__}
    if depth == MAX_DEPTH or isinstance(value, (np.ndarray, np.generic, float, int, str)):
        return mould
    if kind.__module__ != "builtins":
        mould["module"] = kind.__module__
    fields = named_fields(value, shape)
    if fields is not None:
        shapes = fields_of(shape)
        mould["fields"] = {
            name: mould_of(item, shapes.get(canonical(name), UNKNOWN), depth + 1)
            for name, item in list(fields.items())[:MAX_FIELDS]
        }
    elif isinstance(value, (list, tuple)):
        items = enumerate(value[:MAX_ITEMS])
        mould["items"] = [mould_of(item, item_shape(shape, index), depth + 1) for index, item in items]
    return mould


def pour(value: Any, shape: Shape, mould: Message) -> object:
    if isinstance(value, dict):
        shapes, moulds = fields_of(shape), mould.get("fields", {})
        fields = {
            name: pour(item, shapes.get(canonical(name), UNKNOWN), moulds.get(name, {}))
            for name, item in value.items()
        }
        return _record(fields, mould)
    if isinstance(value, list):
        return _sequence(value, shape, mould)
    if shape["kind"] == "number":
        return np.float64(value) if mould.get("type") in ("float64", "ndarray") else float(value)
    return value


def _class_of(mould: Message) -> Any:
    return getattr(sys.modules.get(mould.get("module", "builtins")), mould.get("type", ""), None)


def _sequence(value: list[Any], shape: Shape, mould: Message) -> object:
    name, kind = mould.get("type"), _class_of(mould)
    is_numeric = shape["kind"] in ("vector", "matrix", "number")
    if name in ("ndarray", "matrix", "Series", "DataFrame") or (is_numeric and "items" not in mould):
        try:
            array = np.array(value, dtype=float if is_numeric else None)
        except ValueError:
            # Folds of unequal size.
            return [np.array(item) for item in value]
        if name in ("Series", "DataFrame"):
            return kind(array)
        return np.asmatrix(array) if name == "matrix" else array
    moulds = mould.get("items") or [{"items": []} if is_numeric else {}]
    items = [
        pour(item, item_shape(shape, index), moulds[min(index, len(moulds) - 1)])
        for index, item in enumerate(value)
    ]
    if len(getattr(kind, "_fields", ())) == len(items) > 0:
        return kind(*items)
    return tuple(items) if name == "tuple" else items


def _record(fields: dict[str, object], mould: Message) -> object:
    kind = _class_of(mould)
    if "fields" not in mould:
        return AnyRecord({python_name(name): item for name, item in fields.items()})
    if not inspect.isclass(kind):
        return AnyRecord(fields)
    if issubclass(kind, dict):
        return fields
    if issubclass(kind, (tuple, SimpleNamespace)):
        return kind(**fields)
    if hasattr(kind, "iloc"):
        return kind(fields)
    # Its constructor may take anything, and a dataclass may be frozen.
    record: object = object.__new__(kind)
    for name, item in fields.items():
        with contextlib.suppress(AttributeError):
            object.__setattr__(record, name, item)
    return record


class AnyRecord(dict[str, object]):
    """A dict for a caller whose expectations are unknown: it also reads as an object or a tuple."""

    def __missing__(self, key: object) -> object:
        if isinstance(key, int):
            return list(self.values())[key]
        for name, item in self.items():
            if canonical(name) == canonical(str(key)):
                return item
        raise KeyError(key)

    def __getattr__(self, name: str) -> object:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values() if unpacking_count(sys._getframe(1)) else self.keys())
