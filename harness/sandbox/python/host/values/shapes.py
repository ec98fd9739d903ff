"""The shapes and names of `harness/values/shape.ts`."""

import functools
import re
from typing import Any

Shape = dict[str, Any]

UNKNOWN: Shape = {"kind": "unknown"}
ANY: Shape = {"kind": "any"}


@functools.lru_cache(4096)
def canonical(name: str) -> str:
    return name.replace("_", "").lower()


def python_name(name: str) -> str:
    return re.sub(r"(?<=.)[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def fields_of(shape: Shape) -> dict[str, Shape]:
    """By canonical name, in order. Only a record has any."""
    return {canonical(name): field for name, field in shape.get("fields", {}).items()}


def item_shape(shape: Shape, index: int) -> Shape:
    """The shape at this place of a sequence, which may be a tuple that stands for a record."""
    kind = shape["kind"]
    if kind == "record":
        fields: list[Shape] = list(shape["fields"].values())
        return fields[index] if index < len(fields) else UNKNOWN
    if kind == "list":
        item: Shape = shape["of"]
        return item
    return (
        UNKNOWN if kind in ("unknown", "boolean") else {"kind": "integer" if kind == "integer" else "number"}
    )
