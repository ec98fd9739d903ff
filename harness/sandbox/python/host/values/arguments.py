"""Builds a fresh Python argument from a plain value."""

from typing import Any

import numpy as np

from .boxes import unbox
from .shapes import Shape


def build_argument(value: Any, shape: Shape, *, prefer_lists: bool = False) -> Any:
    if value is None:
        return None
    kind = shape["kind"]
    if kind == "any":
        return unbox(value)
    if kind in ("vector", "matrix"):
        array = np.array(value, dtype=float, ndmin=2 if kind == "matrix" else 1)
        return array.tolist() if prefer_lists and "orList" in shape else array
    if kind == "list":
        return [build_argument(item, shape["of"], prefer_lists=prefer_lists) for item in value]
    if kind == "record":
        fields = shape["fields"].items()
        return {name: build_argument(value[name], field, prefer_lists=prefer_lists) for name, field in fields}
    return float(value) if kind == "number" else value


def may_be_list(shape: Shape) -> bool:
    inner = [shape["of"]] if "of" in shape else shape.get("fields", {}).values()
    return "orList" in shape or any(may_be_list(part) for part in inner)
