"""Finds the lab's steps among the student's functions, and routes every call of one through a hook."""

from __future__ import annotations

import functools
import sys
import traceback
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from ..aliases import Function, Message, Namespace
from ..frames import PACKAGE, current_chain, own_code
from ..libraries.inert import Inert
from ..values.shapes import canonical
from ..values.unavailable import Unavailable

#: Receives the step's name, the student's function, and the arguments of a call.
Hook = Callable[[str, Function, tuple[Any, ...], dict[str, Any]], Any]


def _is_function(value: object) -> bool:
    # A class is no step: `LinearRegression` must not pass for `linear_regression`.
    return callable(value) and not isinstance(value, (type, Inert, Unavailable))


def _is_own(value: object) -> bool:
    return isinstance(value, FunctionType) and own_code(value) is not None


def place_of(
    name: str, namespaces: list[Namespace], fits: Callable[[object], bool] = lambda _: True
) -> tuple[Namespace, str] | None:
    """Where a name is defined: as it is spelt if it can be, and else in any spelling."""
    for namespace in namespaces:
        if name in namespace and fits(namespace[name]):
            return namespace, name
    for namespace in namespaces:
        for other, value in reversed(namespace.items()):
            if not other.startswith("__") and canonical(other) == canonical(name) and fits(value):
                return namespace, other
    return None


class Steps:
    def __init__(self, signatures: list[Message], hook: Hook) -> None:
        self._names = {canonical(step["name"]): step["name"] for step in signatures if "form" not in step}
        self._others = [step for step in signatures if "form" in step]
        self._hook = hook
        self._step_of: dict[Function, str] = {}
        self._originals: dict[Function, Function] = {}
        self._definitions: dict[tuple[str, str], Function] = {}
        #: The student's function for each step.
        self.found: dict[str, Function] = {}
        self.function_names: list[str] = []
        #: Those of the loaded modules, the entries' first.
        self.namespaces: list[Namespace] = []

    def track_definition(self, name: str, namespace: Namespace) -> None:
        """Done as soon as a function is defined, so that imports, defaults and tables get the tracked one."""
        if _is_function(namespace.get(name)):
            if canonical(name) in self._names:
                namespace[name] = self._tracked(namespace[name])
            self._definitions[namespace["__name__"], name] = namespace[name]

    def restore_overwritten(self, namespace: Namespace, is_called: Callable[[str], bool]) -> list[str]:
        """Scripts often end in `mse = mse(y, fitted)`. A step gets its name back, as does a helper in use."""
        restored = []
        for (module, name), function in self._definitions.items():
            is_lost = module == namespace["__name__"] and not _is_function(namespace.get(name))
            if is_lost and (canonical(name) in self._names or is_called(name)):
                namespace[name] = function
                restored.append(name)
        return restored

    def find(self, modules: list[ModuleType]) -> None:
        namespaces = self.namespaces = [vars(module) for module in modules]
        for namespace in namespaces:
            functions = [name for name, value in namespace.items() if _is_function(value)]
            self.function_names += [name for name in functions if self._is_written_here(namespace[name])]
            # Of two spellings, a public one comes before a private one, and a later before an earlier.
            for name in sorted(functions, key=lambda name: name[0] != "_")[::-1]:
                step = self._names.get(canonical(name))
                if step and step not in self.found:
                    self._adopt(step, name, namespace, namespaces)
        self.function_names = list(dict.fromkeys(self.function_names))
        for step in self._others:
            self._find_other(step["name"], is_class=step["form"] == "class")

    def _find_other(self, step: str, *, is_class: bool) -> None:
        place = place_of(step, self.namespaces, callable if is_class else lambda _: True)
        if place is None:
            return
        namespace, name = place
        self.found[step] = value = namespace[name]
        if is_class and isinstance(value, type) and value.__module__.partition(".")[0] == PACKAGE:
            self._track_instances(step, value)

    def _track_instances(self, step: str, own: Any) -> None:
        """The class stays what it is, so that subclasses and `isinstance` work as ever."""
        inner = vars(own).get("__new__")

        @functools.wraps(own.__init__)
        def create(kind: Any, /, *args: object, **kwargs: object) -> object:
            def allocate(*args: object, **kwargs: object) -> object:
                new = inner.__func__ if inner else super(own, kind).__new__
                return new(kind) if new is object.__new__ else new(kind, *args, **kwargs)

            vars(allocate)["__wrapped__"] = kind
            return self._hook(step, allocate, args, kwargs)

        own.__new__ = staticmethod(create)

    def location_outside_helpers(self) -> Message | None:
        """The student's running line or, inside another step, the line that called that step."""
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        calls = [frame for frame in frames if frame.f_code is self._hook.__code__]
        return current_chain(calls[-1] if calls else None)

    def _adopt(self, step: str, name: str, namespace: Namespace, namespaces: list[Namespace]) -> None:
        function = namespace[name]
        if not self._is_tracked(function) or function in self._step_of:
            tracked = namespace[name] = self._tracked(function)
            if _is_own(function):
                self._replace_aliases(function, tracked, namespaces)
        self._step_of[namespace[name]] = step
        self.found[step] = self._originals[namespace[name]]

    def _replace_aliases(self, function: Function, tracked: Function, namespaces: list[Namespace]) -> None:
        for namespace in namespaces:
            for name, value in namespace.items():
                if value is function and canonical(name) not in self._names:
                    namespace[name] = tracked

    def _is_tracked(self, value: object) -> bool:
        return isinstance(value, FunctionType) and value in self._originals

    def _is_written_here(self, value: object) -> bool:
        return _is_own(value) or self._is_tracked(value)

    def _tracked(self, function: Function) -> Function:
        @functools.wraps(function)
        def tracked(*args: object, **kwargs: object) -> object:
            step = self._step_of.get(tracked)
            return self._hook(step, function, args, kwargs) if step else function(*args, **kwargs)

        self._originals[tracked] = function
        return tracked
