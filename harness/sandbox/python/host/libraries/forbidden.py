"""The lab's forbidden names. The student's code finds them unusable, while libraries find them as ever."""

from __future__ import annotations

import pkgutil
import sys
from types import FrameType, ModuleType
from typing import Any

from ..frames import is_students
from ..values.unavailable import Unavailable


def _ban(dotted: str) -> Unavailable:
    return Unavailable(f"{dotted} is not allowed in this lab. Write this part yourself.")


class Shortcuts:
    def __init__(self, forbidden: list[str]) -> None:
        self._forbidden = forbidden
        self._pending = forbidden

    def ban_on_inner_module(self, module: str) -> Unavailable | None:
        return next((_ban(dotted) for dotted in self._forbidden if module.startswith(f"{dotted}.")), None)

    def guard_loaded(self) -> None:
        due = [dotted for dotted in self._pending if dotted.partition(".")[0] in sys.modules]
        self._pending = [dotted for dotted in self._pending if dotted not in due]
        for dotted in due:
            _guard_everywhere(dotted)


def _guard_everywhere(dotted: str) -> None:
    try:
        target = pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, ValueError):
        # This version of the library does not have it, so nobody can use it.
        return
    owner_name, _, name = dotted.rpartition(".")
    owner = pkgutil.resolve_name(owner_name) if owner_name else None
    if isinstance(owner, type):
        _guard_method(owner, name, dotted)
        return
    if isinstance(target, ModuleType):
        for member in getattr(target, "__all__", None) or [key for key in vars(target) if key[0] != "_"]:
            _guard_member(target, member, dotted)
    library = dotted.partition(".")[0]
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == library and isinstance(module, ModuleType):
            for alias in [key for key, value in vars(module).items() if value is target]:
                _guard_member(module, alias, dotted)


def _is_asking_for(frame: FrameType, name: str) -> bool:
    """Compiled library code has no frames, so its look-ups seem to come from the student's."""
    code = frame.f_code
    return is_students(frame) and (
        name in code.co_names or "getattr" in code.co_names or ("*",) in code.co_consts
    )


def _guard_member(module: ModuleType, name: str, dotted: str) -> None:
    def read(_: ModuleType) -> object:
        if _is_asking_for(sys._getframe(1), name):
            return _ban(dotted)
        if name not in vars(module):
            # Python now tries the module's own `__getattr__`, which may load it.
            raise AttributeError(name)
        return vars(module)[name]

    def write(_: ModuleType, value: object) -> None:
        vars(module)[name] = value

    if type(module).__module__ != __name__:
        module.__class__ = type("module", (type(module),), {"__module__": __name__})
    setattr(type(module), name, property(read, write))


def _guard_method(owner: type, name: str, dotted: str) -> None:
    original: Any = next(vars(base)[name] for base in owner.__mro__ if name in vars(base))

    class Guard:
        def __get__(self, instance: object, kind: type | None = None) -> object:
            if _is_asking_for(sys._getframe(1), name):
                return _ban(dotted)
            return original.__get__(instance, kind) if hasattr(original, "__get__") else original

    try:
        setattr(owner, name, Guard())
    except TypeError:
        sys.exit(f"The lab forbids {dotted}, but a method of a compiled class cannot be forbidden.")
