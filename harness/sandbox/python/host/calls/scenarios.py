"""Runs a function of the lab's checks, which may be handed the work under test."""

from __future__ import annotations

import builtins
import traceback
from collections.abc import Callable
from typing import Any

from ..aliases import Function, Message, Namespace
from .steps import place_of

#: Not under the submission's folder, so that no rule for students applies to it.
FILENAME = "/checks/checks.py"


class Work:
    """Every top-level name of the loaded modules, in any spelling."""

    def __init__(self, namespaces: list[Namespace]) -> None:
        vars(self)["_namespaces"] = namespaces

    def __getattr__(self, name: str) -> Any:
        place = place_of(name, self._namespaces)
        if place is None:
            raise AttributeError(f"the work defines nothing named {name}")
        return place[0][place[1]]

    def __setattr__(self, name: str, value: object) -> None:
        namespace, spelt = place_of(name, self._namespaces) or (self._namespaces[0], name)
        namespace[spelt] = value


class Scenarios:
    def __init__(self, import_given: Callable[..., object]) -> None:
        self._builtins = {**vars(builtins), "__import__": import_given}
        self._loaded: dict[str, Namespace] = {}

    def function(self, scenario: Message) -> Function:
        source = scenario["source"]
        if source not in self._loaded:
            namespace = {"__name__": "checks", "__file__": "checks.py", "__builtins__": self._builtins}
            exec(compile(source, FILENAME, "exec", dont_inherit=True), namespace)
            self._loaded[source] = namespace
        function: Function = self._loaded[source][scenario["name"]]
        return function


def line_in_checks(error: BaseException) -> Message:
    """The location of an error that never passed through the work."""
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == FILENAME]
    return {"location": {"file": "checks.py", "line": lines[-1]}} if lines else {}
