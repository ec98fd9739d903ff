"""Runs the student's modules one top-level statement at a time, so that a bad statement costs only itself."""

from __future__ import annotations

import ast
import contextlib
import importlib
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType

from .channel import Channel, Message
from .frames import describe, filename_of, location_of
from .imports import Importer
from .sources import Sources, Unit
from .statements import FUNCTIONS, Namespace, execute, is_definition, runs_no_code
from .steps import Steps
from .unavailable import Unavailable

MAX_NOTES = 20


class Loader:
    """Python's import system calls `find_spec`, `create_module` and `exec_module`."""

    def __init__(
        self, request: Message, channel: Channel, sources: Sources, importer: Importer, steps: Steps
    ) -> None:
        self._skip = set(request["skip"])
        self._definitions_only = request["definitionsOnly"]
        self._channel = channel
        self._sources = sources
        self._importer = importer
        self._steps = steps
        self._loaded: list[ModuleType] = []
        self._syntax_errors: list[Message] = []
        self._errors: list[Message] = []
        self._asides: list[Message] = []
        self._running: list[Message] = []
        self._is_loading = True

    def load(self) -> Message:
        """The `loaded` reply."""
        sys.meta_path.insert(0, self)
        entries = [importlib.import_module(name) for name in self._sources.entries]
        if len(self._sources.modules) > 1:
            self._importer.load_siblings_of_functions()
        self._is_loading = False
        self._steps.find([*entries, *(module for module in self._loaded if module not in entries)])
        steps = list(self._steps.found)
        report: Message = {"type": "loaded", "steps": steps, "functionNames": self._steps.function_names}
        if self._syntax_errors and not steps:
            report["failure"] = self._syntax_errors.pop(0)
        return {**report, "notes": [*self._syntax_errors, *self._errors, *self._asides][:MAX_NOTES]}

    def note(self, message: str, location: Message | None) -> None:
        """Records something harmless that was passed over."""
        note = {"message": message, "location": location}
        if self._is_loading and location and len(self._asides) < MAX_NOTES and note not in self._asides:
            self._asides.append(note)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = name in self._sources.packages
        if not is_package and name not in self._sources.modules:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        source = self._sources.modules.get(module.__name__)
        if source is None:
            return
        module.__file__ = filename_of(source.path)
        self._loaded.append(module)
        for unit in source.units:
            self._run_unit(unit, vars(module))
        self._steps.restore_overwritten(vars(module))
        if self._running:
            self._announce(self._running[-1])

    def _run_unit(self, unit: Unit, namespace: Namespace) -> None:
        try:
            dropped = unit.parse()
        except SyntaxError as error:
            self._syntax_errors.append(describe(error))
            return
        for line, magic in dropped.items():
            self.note(f"{magic[:80]} is not Python, and was passed over.", location_of(unit.filename, line))
        for index, statement in enumerate(unit.statements):
            identity = f"{unit.filename}#{index}"
            if identity in self._skip or (self._definitions_only and not is_definition(statement, namespace)):
                continue
            location = location_of(unit.filename, statement.lineno)
            self._running.append({"type": "statement", "id": identity, "location": location})
            if not runs_no_code(statement):
                self._announce(self._running[-1])
            self._run_statement(statement, unit.filename, namespace)
            self._running.pop()

    def _announce(self, statement: Message) -> None:
        if self._is_loading:
            self._channel.send(statement)

    def _run_statement(self, statement: ast.stmt, filename: str, namespace: Namespace) -> None:
        try:
            execute(statement, filename, namespace)
        except BaseException as error:
            self._importer.exit_if_library_is_to_blame(error)
            note = {"location": location_of(filename, statement.lineno), **describe(error)}
            if isinstance(statement, FUNCTIONS):
                _define_anyway(statement, filename, namespace, error)
            elif len(self._errors) < MAX_NOTES:
                message = f"{str(note['message']).rstrip('.')}. This statement was passed over."
                self._errors.append({**note, "message": message})
        if isinstance(statement, FUNCTIONS):
            self._steps.track_definition(statement.name, namespace)


def _define_anyway(
    function: ast.FunctionDef | ast.AsyncFunctionDef,
    filename: str,
    namespace: Namespace,
    error: BaseException,
) -> None:
    """A default that needs a lost variable matters only if it is used. Any other fault waits for a call."""

    def repaired(default: ast.expr) -> ast.expr:
        try:
            value = eval(compile(ast.Expression(default), filename, "eval"), namespace)
        except Exception as fault:
            value = Unavailable(f"A default of {function.name} failed. {describe(fault)['message']}")
        name = f"_default_{default.lineno}_{default.col_offset}"
        namespace[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), default)

    namespace[function.name] = _raiser(error)
    arguments = function.args
    with contextlib.suppress(BaseException):
        arguments.defaults = [repaired(default) for default in arguments.defaults]
        arguments.kw_defaults = [default and repaired(default) for default in arguments.kw_defaults]
        execute(function, filename, namespace)


def _raiser(error: BaseException) -> Callable[..., object]:
    origin = error.__traceback__

    def fail(*_: object, **__: object) -> object:
        raise error.with_traceback(origin)

    return fail
