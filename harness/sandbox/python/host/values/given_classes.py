"""Every process has the lab's given modules, so an instance of their classes can travel with its methods."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from ..aliases import Function
from ..loading.sources import PACKAGE


class GivenClasses:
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
