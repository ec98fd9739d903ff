"""What a check returns."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from typing import Any

from . import kit
from .grader import Message
from .kit import SelfCheckError

HOST = f"{__package__}._host"


class Report:
    def __init__(self, reply: Message, shell: Any) -> None:
        #: The points earned, and those available, on the checks that ran.
        self.score: float = reply["score"]
        self.max_score: float = reply["maxScore"]
        #: Whether every check that ran holds.
        self.passed: bool = reply["passed"]
        #: Each check's `step`, `id`, `status`, `points` and `message`, among other fields.
        self.checks: list[Message] = reply["checks"]
        self._reply = reply
        self._shell = shell
        self._made_in = shell and shell.execution_count

    def arguments(self, step: str | None = None) -> dict[str, Any]:
        """Fresh copies of a failing case's arguments, by name: `my_step(**report.arguments())`."""
        cases = [case for case in self._reply["cases"] if step is None or step in case["names"]]
        if not cases:
            raise SelfCheckError(f"This report has no failing case{f' of {step}' if step else ''}.")
        build = _host_module("values.arguments").build_argument
        return {each["name"]: build(each["value"], each["shape"]) for each in cases[0]["arguments"]}

    def show(self) -> Report:
        if self._shell:
            bundle = {"text/html": self._reply["html"], "text/plain": str(self)}
            importlib.import_module("IPython.display").display(bundle, raw=True)
        else:
            print(self)
        return self

    def _ipython_display_(self) -> None:
        """The cell that made it has shown it already."""
        if self._shell.execution_count != self._made_in:
            self.show()

    def __str__(self) -> str:
        return str(self._reply["text"]).rstrip()

    def __repr__(self) -> str:
        return f"Report(score={self.score}, max_score={self.max_score})"


def _host_module(name: str) -> Any:
    """The sandbox's own code, so that arguments come in the very containers that a check passes."""
    if HOST not in sys.modules:
        spec = importlib.util.spec_from_file_location(
            HOST, kit.RUNTIME / "harness/sandbox/python/host/__init__.py"
        )
        assert spec
        sys.modules[HOST] = importlib.util.module_from_spec(spec)
    return importlib.import_module(f"{HOST}.{name}")
