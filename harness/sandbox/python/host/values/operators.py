"""Python looks operators up on the class, so an object that imitates any other must list them."""

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow and or xor lshift rshift".split()

ARITHMETIC = [
    *(f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r")),
    *(f"__{name}__" for name in ("neg", "pos", "abs", "invert", "round", "lt", "le", "gt", "ge")),
]
INDEXING = ["__getitem__", "__setitem__"]


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")
