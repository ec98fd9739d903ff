"""Runs the student's modules one top-level statement at a time, so that a bad statement costs only itself."""

from __future__ import annotations

import ast
import contextlib
import copy
import importlib
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NamedTuple

from .channel import Channel, Message
from .frames import describe, filename_of, location_of
from .imports import Importer
from .names import bound_by, called_by_functions, main_block, needed_by_functions, undefined_name
from .sources import Sources, Unit
from .statements import FUNCTIONS, Namespace, execute, is_definition, runs_no_code
from .steps import Steps
from .unavailable import Unavailable

MAX_NOTES = 20


class Statement(NamedTuple):
    node: ast.stmt
    filename: str
    identity: str


class Premature(NamedTuple):
    """A statement that ran before a name that it needs was defined."""

    statement: Statement
    needs: str
    #: What the names that it would set held afterwards.
    left: Namespace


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
        self._errors: dict[str, Message] = {}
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
        return {**report, "notes": [*self._syntax_errors, *self._errors.values(), *self._asides][:MAX_NOTES]}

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
        statements = [statement for unit in source.units for statement in self._parse(unit)]
        self._run_all(statements, vars(module))
        self._run_needed_main_blocks(statements, vars(module))
        nodes = [statement.node for statement in statements]
        self._steps.restore_overwritten(vars(module), lambda name: name in called_by_functions(nodes))
        if self._running:
            self._announce(self._running[-1])

    def _parse(self, unit: Unit) -> list[Statement]:
        try:
            dropped = unit.parse()
        except SyntaxError as error:
            self._syntax_errors.append(describe(error))
            return []
        for line, magic in dropped.items():
            self.note(f"{magic[:80]} is not Python, and was passed over.", location_of(unit.filename, line))
        return _numbered(unit.statements, unit.filename, unit.filename)

    def _run_all(self, statements: list[Statement], namespace: Namespace) -> None:
        """A notebook's cells may have been run in another order, so what came too early gets another turn."""
        waiting = [early for statement in statements if (early := self._run(statement, namespace))]
        while ready := next((early for early in waiting if early.needs in namespace), None):
            waiting = [early for early in waiting if early is not ready]
            # What a later statement has set still counts.
            if ready.left and all(namespace.get(name) is value for name, value in ready.left.items()):
                waiting += filter(None, [self._run(ready.statement, namespace)])

    def _run_needed_main_blocks(self, statements: list[Statement], namespace: Namespace) -> None:
        """A main block runs only as far as it sets globals that the functions need and lack."""
        for node, filename, identity in statements:
            if body := main_block(node):
                lacking = needed_by_functions(other.node for other in statements) - namespace.keys()
                ends = [index + 1 for index, inner in enumerate(body) if bound_by(inner) & lacking]
                self._run_all(_numbered(body[: max(ends, default=0)], filename, identity), namespace)

    def _run(self, statement: Statement, namespace: Namespace) -> Premature | None:
        node, filename, identity = statement
        if identity in self._skip or (self._definitions_only and not is_definition(node, namespace)):
            return None
        location = location_of(filename, node.lineno)
        self._running.append({"type": "statement", "id": identity, "location": location})
        if not runs_no_code(node):
            self._announce(self._running[-1])
        error = self._execute(statement, namespace)
        if isinstance(node, FUNCTIONS):
            self._steps.track_definition(node.name, namespace)
        self._running.pop()
        needs = undefined_name(error)
        if needs is None or needs in namespace:
            return None
        return Premature(statement, needs, {name: namespace.get(name) for name in bound_by(node)})

    def _announce(self, statement: Message) -> None:
        if self._is_loading:
            self._channel.send(statement)

    def _execute(self, statement: Statement, namespace: Namespace) -> BaseException | None:
        node, filename, identity = statement
        try:
            execute(node, filename, namespace)
        except BaseException as error:
            self._importer.exit_if_library_is_to_blame(error)
            note = {"location": location_of(filename, node.lineno), **describe(error)}
            if isinstance(node, FUNCTIONS):
                _define_anyway(copy.deepcopy(node), filename, namespace, error)
            elif len(self._errors) < MAX_NOTES:
                message = f"{str(note['message']).rstrip('.')}. This statement was passed over."
                self._errors[identity] = {**note, "message": message}
            return error
        self._errors.pop(identity, None)
        return None


def _numbered(nodes: list[ast.stmt], filename: str, parent: str) -> list[Statement]:
    return [Statement(node, filename, f"{parent}#{index}") for index, node in enumerate(nodes)]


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
