"""Arrays that report the student's line that reads their numbers.

A subclass of ndarray would not do: compiled code reads one without asking.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from ..aliases import Function, Message
from ..frames import is_students
from ..rebinding import rebound
from .operators import ARITHMETIC, INDEXING, is_special

SIZE_ATTRIBUTES = frozenset("shape ndim size dtype itemsize nbytes flags strides".split())
SIZE_FUNCTIONS = frozenset(
    "shape ndim size result_type iscomplexobj isrealobj empty_like zeros_like ones_like full_like".split()
)
# These change the container and not the numbers, so they give another decoy.
RESHAPERS = frozenset(
    "copy astype reshape ravel flatten squeeze transpose view expand_dims atleast_1d atleast_2d".split()
)
# The same, but numpy does not let their argument take over.
CONVERTERS = ("array", "asarray", "asanyarray", "ascontiguousarray", "asfortranarray")


class Witness:
    def __init__(self, locate: Callable[[], Message | None]) -> None:
        self._locate = locate
        #: The outcome's `decoyRead`, once there has been a read.
        self.first_read: Message | None = None

    def disguise(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self.disguise(item) for name, item in value.items()}
        return Decoy(value, self) if type(value) is np.ndarray else value

    def record(self) -> None:
        # With none of the student's code running, it is only the host carrying a result.
        if self.first_read is None and (location := self._locate()):
            self.first_read = {"location": location}


def read(value: Any) -> Any:
    """The value with real arrays in place of decoys, each of which reports the read."""
    if type(value) is Decoy:
        value._witness.record()
        return value._array
    return type(value)(map(read, value)) if type(value) in (list, tuple) else value


class Decoy:
    __slots__ = ("_array", "_witness")

    def __init__(self, array: Any, witness: Witness) -> None:
        self._array = array
        self._witness = witness

    def _reshaped(self, function: Function, *args: object, **kwargs: object) -> Any:
        return self._witness.disguise(function(self._array, *args, **kwargs))

    def __getattribute__(self, name: str) -> Any:
        # Passes the student's `isinstance(X, np.ndarray)`. A library that believed it would misread memory.
        if name == "__class__" and is_students(sys._getframe(1)):
            return np.ndarray
        return object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        if is_special(name) or not hasattr(np.ndarray, name):
            raise AttributeError(f"'numpy.ndarray' object has no attribute '{name}'")
        if name in SIZE_ATTRIBUTES:
            return getattr(self._array, name)
        if name == "T":
            return self._reshaped(np.transpose)
        if name in RESHAPERS:
            return lambda *args, **kwargs: self._reshaped(getattr(np.ndarray, name), *args, **kwargs)
        if callable(getattr(np.ndarray, name)):
            return lambda *args, **kwargs: getattr(read(self), name)(*args, **kwargs)
        return getattr(read(self), name)

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        return np.array(read(self), dtype=dtype)

    def __array_function__(self, function: Function, _: object, args: Any, kwargs: Any) -> Any:
        if args and args[0] is self:
            if function.__name__ in SIZE_FUNCTIONS:
                return function(self._array, *args[1:], **kwargs)
            if function.__name__ in RESHAPERS and is_students(sys._getframe(1)):
                return self._reshaped(function, *args[1:], **kwargs)
        self._witness.record()
        # Calling the function again would come back here, if the decoy lies deep in an argument.
        implementation = getattr(function, "__wrapped__", function)
        return implementation(*read(args), **{name: read(item) for name, item in kwargs.items()})

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, key: Any) -> Any:
        # `y[:]` copies and `y[:, None]` reshapes: neither picks any numbers.
        if all(map(_keeps_everything, key if type(key) is tuple else (key,))):
            return self._reshaped(np.ndarray.__getitem__, key)
        return read(self)[key]

    def __reduce_ex__(self, _: object) -> Any:
        """A round trip through pickle is a copy too."""
        _pickled.append(self)
        return _unpickled, (len(_pickled) - 1,)

    def __copy__(self, memo: object = None) -> Any:
        return self._reshaped(np.copy)

    __deepcopy__ = __copy__

    def __repr__(self) -> str:
        return f"<held-out array of shape {self._array.shape}>"


_pickled: list[Decoy] = []


def _unpickled(index: int) -> Any:
    return _pickled[index].copy()


def _keeps_everything(index: object) -> bool:
    return index is None or index is Ellipsis or (type(index) is slice and index == slice(None))


def _reading(name: str) -> Function:
    return lambda *operands: getattr(np.ndarray, name)(*read(operands))


_READS = ("__eq__", "__ne__", "__iter__", "__contains__", "__bool__", "__float__", "__int__")
for _name in (*ARITHMETIC, *INDEXING, *_READS):
    if hasattr(np.ndarray, _name) and _name != "__getitem__":
        setattr(Decoy, _name, _reading(_name))


def _keeping_decoys(converter: Function) -> Function:
    def convert(*args: Any, **kwargs: Any) -> Any:
        if args and type(args[0]) is Decoy and is_students(sys._getframe(1)):
            return args[0]._reshaped(converter, *args[1:], **kwargs)
        return converter(*args, **kwargs)

    return convert


def converters_keeping_decoys(namespaces: list[dict[str, Any]]) -> AbstractContextManager[None]:
    """Meanwhile `np.asarray(decoy)` is no read, under whatever name the student imported it."""
    return rebound([vars(np)[name] for name in CONVERTERS], _keeping_decoys, [vars(np), *namespaces])
