"""Carries a value of any type with its containers, as `harness/values/boxes.ts` describes."""

from __future__ import annotations

import collections
import datetime
import importlib
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..aliases import Function, Message
from ..frames import PACKAGE
from ..libraries.inert import Inert
from .results import Room, is_real, named_fields, plain_number
from .shapes import UNKNOWN
from .unavailable import Unavailable

#: In levels of JSON, which leaves room for an array's own and for the message around them.
MAX_DEPTH = 20
# JavaScript reorders names that look like numbers, and gives meaning to the others.
PLAIN_NAME = re.compile(r"(?!__proto__|\d|\$)")
BUILDERS: dict[str, Callable[[Any], object]] = {
    "float": float,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "opaque": "<{}>".format,
}


def box(value: object) -> Any:
    return _Boxer().box(value, 0)


def opaque(kind: str) -> Message:
    return {"$": "opaque", "data": kind}


class _Boxer:
    def __init__(self) -> None:
        self._room = Room()

    def box(self, value: Any, depth: int) -> Any:
        self._room.take(1 + len(value) // 8 if isinstance(value, str) else 1)
        if type(value) is np.ndarray:
            return self._array(value, depth)
        if value is None or isinstance(value, (str, bool)):
            return value
        if isinstance(value, (np.bool_, numbers.Integral)):
            return value.item() if isinstance(value, np.generic) else int(value)
        if isinstance(value, (complex, np.complexfloating)):
            return self._array(np.array(value), depth)
        if isinstance(value, numbers.Number):
            number = float(value)  # type: ignore[arg-type]
            return {"$": "float", "data": number} if number.is_integer() else plain_number(number)
        if depth > MAX_DEPTH or isinstance(value, (Inert, Unavailable, bytes, type)):
            return opaque("value nested too deeply" if depth > MAX_DEPTH else type(value).__name__)
        return self._of_a_library(value, depth) or self._container(value, depth)

    def _items(self, items: Iterable[object], depth: int) -> list[Any]:
        return [self.box(item, depth) for item in items]

    def _array(self, array: Any, depth: int, holder: str | None = None) -> Message:
        self._room.take(array.size)
        if array.dtype.kind == "c" and is_real(array):
            array = array.real
        boxed = {"$": "array", "dtype": array.dtype.name, "data": self._data(array, depth + 1)}
        if array.size == 0:
            boxed["shape"] = ",".join(map(str, array.shape))
        return {**boxed, "holder": holder} if holder else boxed

    def _data(self, array: Any, depth: int) -> Any:
        kind = array.dtype.kind
        if kind == "c":
            return self._data(np.stack([array.real, array.imag], axis=-1), depth)
        if kind in "mM":
            return array.astype(str).tolist()
        if kind not in "biuf":
            return self.box(array.tolist(), depth)
        if kind != "f" or np.isfinite(array).all():
            return (array.astype(float, copy=False) if kind == "f" else array).tolist()
        return np.asarray(np.frompyfunc(plain_number, 1, 1)(array.astype(float))).tolist()

    def _series(self, series: Any, depth: int) -> Message:
        self._room.take(len(series))
        index = series.index
        boxed = {
            "$": "series",
            "name": self.box(series.name, depth + 1),
            "index": self._items(index, depth + 2),
            "dtype": str(series.dtype),
            "data": self._data(series.to_numpy(), depth + 1),
        }
        if any(name is not None for name in index.names):
            boxed["indexNames"] = self._items(index.names, depth + 2)
        if str(index.dtype).startswith(("datetime", "timedelta", "period")):
            boxed["indexDtype"] = str(index.dtype)
        if boxed["dtype"] == "category":
            boxed["categories"] = self._items(series.cat.categories, depth + 2)
            boxed["isOrdered"] = bool(series.cat.ordered)
        return boxed

    def _of_a_library(self, value: Any, depth: int) -> Any:
        if hasattr(value, "iloc"):
            if value.ndim == 1:
                return self._series(value, depth)
            return {"$": "frame", "data": [self._series(column, depth + 2) for _, column in value.items()]}
        if hasattr(value, "requires_grad") and hasattr(value, "detach"):
            holder = "tensor-with-gradient" if value.requires_grad else "tensor"
            return self._array(value.detach().numpy(), depth, holder)
        if hasattr(value, "toarray"):
            self._room.require(int(np.prod(value.shape)))
            return self._array(value.toarray(), depth, "sparse")
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            return self._array(np.asarray(value), depth, "matrix" if isinstance(value, np.matrix) else None)
        return None

    def _container(self, value: Any, depth: int) -> Any:
        if isinstance(value, Mapping):
            if all(isinstance(key, str) and PLAIN_NAME.match(key) for key in value):
                return {key: self.box(item, depth + 1) for key, item in value.items()}
            return {"$": "dict", "data": [self._items(pair, depth + 3) for pair in value.items()]}
        if isinstance(value, tuple):
            names = {"fields": list(value._fields)} if hasattr(value, "_fields") else {}
            return {"$": "tuple", "data": self._items(value, depth + 2), **names}
        if isinstance(value, Set):
            return {"$": "set", "data": self._items(value, depth + 2)}
        if type(value).__name__ in ("NAType", "NaTType"):
            return plain_number(np.nan)
        if type(value).__name__ in ("Interval", "Period") and type(value).__module__.startswith("pandas"):
            # A bin is the same whether its edges were written as 1 or as 1.0.
            return re.sub(r"\.0\b", "", str(value))
        if isinstance(value, (datetime.date, datetime.timedelta, np.generic, os.PathLike)):
            return str(value)
        if isinstance(value, Iterable):
            return self._items(value, depth + 1)
        fields = named_fields(value, UNKNOWN)
        if fields is None:
            return opaque(type(value).__name__)
        data = {name: self.box(item, depth + 2) for name, item in fields.items()}
        boxed = {"$": "object", "name": type(value).__name__, "data": data}
        module = GIVEN_CLASSES.module_of(value)
        return {**boxed, "module": module} if module else boxed


def unbox(value: Any) -> Any:
    if isinstance(value, list):
        return [unbox(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$" not in value:
        return {name: unbox(item) for name, item in value.items()}
    kind, data = value["$"], value["data"]
    if kind == "array":
        return _held(_array_from(value), value.get("holder"))
    if kind == "series":
        return _series_from(value)
    if kind == "frame":
        columns = unbox(data)
        pandas = importlib.import_module("pandas")
        return pandas.concat(columns, axis=1) if columns else pandas.DataFrame()
    if kind == "tuple" and "fields" in value:
        return collections.namedtuple("Result", value["fields"], rename=True)(*unbox(data))
    if kind == "object":
        return GIVEN_CLASSES.rebuilt(value.get("module"), value["name"], unbox(data))
    return BUILDERS[kind](unbox(data))


def _series_from(boxed: Message) -> Any:
    pandas = importlib.import_module("pandas")
    index = pandas.Index(unbox(boxed["index"]), dtype=boxed.get("indexDtype"))
    if index.nlevels == len(boxed.get("indexNames", [])):
        index.names = unbox(boxed["indexNames"])
    dtype = boxed["dtype"]
    if "categories" in boxed:
        dtype = pandas.CategoricalDtype(unbox(boxed["categories"]), boxed["isOrdered"])
    return pandas.Series(unbox(boxed["data"]), index, dtype=dtype, name=unbox(boxed["name"]))


def _array_from(boxed: Message) -> Any:
    dtype, data = boxed["dtype"], boxed["data"]
    if dtype.startswith("complex"):
        pairs = np.array(data, dtype=float)
        return (pairs[..., 0] + 1j * pairs[..., 1]).astype(dtype)
    # numpy's name for a string type holds its width in bits, and cannot be read back.
    array = np.array(unbox(data) if dtype == "object" else data, dtype=str if dtype[:3] == "str" else dtype)
    return array.reshape([int(length) for length in boxed["shape"].split(",")]) if "shape" in boxed else array


def _held(array: Any, holder: str | None) -> Any:
    if holder in ("tensor", "tensor-with-gradient"):
        wants_gradient = holder != "tensor" and array.dtype.kind == "f"
        return importlib.import_module("torch").from_numpy(array).requires_grad_(wants_gradient)
    if holder == "sparse":
        return importlib.import_module("scipy.sparse").csr_matrix(array)
    return np.asmatrix(array) if holder == "matrix" else array


class GivenClasses:
    """Every process has the lab's given modules, so an instance of their classes travels with its methods."""

    def __init__(self) -> None:
        self._modules: list[str] = []
        self._import: Function = __import__

    def install(self, paths: list[str], import_given: Function) -> None:
        stems = [path.removesuffix(".py").removesuffix("/__init__") for path in paths if path.endswith(".py")]
        self._modules = sorted((stem.replace("/", ".") for stem in stems), key=len, reverse=True)
        self._import = import_given

    def module_of(self, value: object) -> str | None:
        home = type(value).__module__
        is_ours = home.startswith(f"{PACKAGE}.")
        return next((name for name in self._modules if is_ours and home.endswith(f".{name}")), None)

    def rebuilt(self, module: str | None, name: str, attributes: dict[str, Any]) -> object:
        """A student can forge a box, so only a class that a given module itself defines is made."""
        home = self._import(module, None, None, ("__name__",)) if module in self._modules else None
        kind = getattr(home, name, None)
        if home is None or not isinstance(kind, type) or kind.__module__ != home.__name__:
            return SimpleNamespace(**attributes)
        instance: object = object.__new__(kind)
        vars(instance).update(attributes)
        return instance


GIVEN_CLASSES = GivenClasses()
