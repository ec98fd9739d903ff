"""Turns whatever a student returns into a plain value."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from ..channel import NUMBER_TAG
from ..libraries.inert import Inert
from .shapes import UNKNOWN, Shape, canonical, fields_of, item_shape
from .unavailable import Unavailable

MAX_DEPTH = 12
MAX_ITEMS = 200_000
MAX_ITEMS_IN_EXTRA_FIELD = 2_000
MAX_TEXT = 1_000


class ResultTooLargeError(Exception):
    pass


class Room:
    """How many more values a result may hold."""

    def __init__(self, count: int = MAX_ITEMS) -> None:
        self._left = count

    def require(self, count: int) -> None:
        if count > self._left:
            raise ResultTooLargeError(f"the result holds more than {MAX_ITEMS:,} values.")

    def take(self, count: int) -> None:
        self.require(count)
        self._left -= count


def is_real(numbers: Any) -> bool:
    """An eigendecomposition may leave real answers in complex clothing."""
    return bool(np.all(abs(numbers.imag) <= 1e-12 * np.fmax(1, abs(numbers.real))))


def to_plain(value: object, shape: Shape, most_items: int = MAX_ITEMS) -> object:
    return _Converter(most_items, []).convert(value, shape)


def named_fields(value: Any, shape: Shape) -> dict[str, object] | None:
    """The fields of a value that is a record rather than a number or a sequence."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    wanted = fields_of(shape).keys()
    if isinstance(value, tuple) or hasattr(value, "iloc"):
        # A named tuple or a table counts by its names only when they are the right ones.
        names = list(value.keys() if hasattr(value, "iloc") else getattr(value, "_fields", []))
        if not wanted or not wanted <= {canonical(str(name)) for name in names}:
            return None
        return dict(zip(names, value)) if isinstance(value, tuple) else {str(n): value[n] for n in names}
    if isinstance(value, (Inert, Unavailable, ModuleType, type, list)) or hasattr(value, "__array__"):
        return None
    named = [name for name in dir(value) if name[0] != "_" and canonical(name) in wanted] if wanted else []
    if not named and (callable(value) or isinstance(value, Iterable)):
        return None
    stored = [name for name in getattr(value, "__dict__", ()) if name[0] != "_"]
    return {name: getattr(value, name) for name in [*stored, *named]} or None


def plain_number(value: float) -> object:
    if math.isfinite(value):
        return value
    return {NUMBER_TAG: "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"}


def _description(value: object) -> str:
    return f"<{type(value).__name__}>"


class _Converter:
    def __init__(self, room: int, ancestors: list[int]) -> None:
        self._room = Room(room)
        self._ancestors = ancestors

    def convert(self, value: Any, shape: Shape) -> object:
        self._room.take(1)
        if type(value) in (float, np.float64):
            return plain_number(float(value))
        if type(value) is np.ndarray and value.dtype.char in "dlq" and np.isfinite(value).all():
            self._room.take(value.size)
            return value.tolist()
        if isinstance(value, (numbers.Number, np.bool_)):
            return self._scalar(value)
        if value is None or isinstance(value, str):
            return value and value[:MAX_TEXT]
        if len(self._ancestors) >= MAX_DEPTH or id(value) in self._ancestors:
            return _description(value)
        self._ancestors.append(id(value))
        try:
            return self._container(value, shape)
        finally:
            self._ancestors.pop()

    def _scalar(self, value: Any) -> object:
        if isinstance(value, (bool, np.bool_)):
            return bool(value)
        if isinstance(value, (complex, np.complexfloating)):
            return plain_number(float(value.real)) if is_real(value) else _description(value)
        try:
            return plain_number(float(value))
        except OverflowError:
            return plain_number(math.inf if value > 0 else -math.inf)

    def _container(self, value: Any, shape: Shape) -> object:
        if isinstance(value, (Inert, Unavailable, bytes, type)):
            return _description(value)
        if hasattr(value, "toarray"):
            self._room.take(math.prod(value.shape))
            return self.convert(value.toarray(), shape)
        fields = named_fields(value, shape)
        if fields is not None:
            return self._record(fields, fields_of(shape))
        if hasattr(value, "__array__"):
            array = np.asarray(value)
            self._room.require(array.size)
            return self.convert(array.tolist(), shape)
        if isinstance(value, Iterable):
            return [self.convert(item, item_shape(shape, index)) for index, item in enumerate(value)]
        return _description(value)

    def _record(self, fields: dict[str, object], shapes: dict[str, Shape]) -> object:
        has_extras = shapes and shapes.keys() <= {canonical(name) for name in fields}
        plain = {}
        for name, item in fields.items():
            if has_extras and canonical(name) not in shapes:
                plain[name] = self._extra(item)
            else:
                plain[name] = self.convert(item, shapes.get(canonical(name), UNKNOWN))
        return plain

    def _extra(self, value: object) -> object:
        """Nothing in a field that the lab did not ask for may cost marks."""
        try:
            return _Converter(MAX_ITEMS_IN_EXTRA_FIELD, self._ancestors).convert(value, UNKNOWN)
        except Exception:
            return _description(value)
