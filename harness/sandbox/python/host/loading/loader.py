"""Runs the student's modules one top-level statement at a time, so that a bad statement costs only itself."""

from __future__ import annotations

import ast
import builtins
import copy
import importlib
import re
import sys
import traceback
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NamedTuple

from ..aliases import Message, Namespace
from ..calls.steps import Steps
from ..channel import Channel
from ..frames import describe, filename_of, location_of
from ..libraries.allowed import Libraries
from ..surroundings.disk import Disk
from ..values.shapes import canonical
from .blocks import Wants, after_failure, is_block, main_block, reachable_elsewhere
from .failed_definitions import define_anyway
from .imports import Importer
from .magics import RUN_FILE
from .names import bound_by, called_by_functions, undefined_name
from .sources import Source, Sources, Unit
from .statements import FUNCTIONS, execute, is_definition, runs_no_code

MAX_NOTES = 100


class Statement(NamedTuple):
    node: ast.stmt
    filename: str
    identity: str

    @property
    def location(self) -> Message:
        return location_of(self.filename, self.node.lineno)

    def holding(self, nodes: list[ast.stmt]) -> list[Statement]:
        """Statements from inside this one, to be run by themselves."""
        return [
            Statement(node, self.filename, f"{self.identity}#{node.lineno}:{node.col_offset}")
            for node in nodes
        ]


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
        self._step_names = {canonical(step["name"]) for step in request["signatures"]}
        self._channel = channel
        self._sources = sources
        self._importer = importer
        self._steps = steps
        self._loaded: list[ModuleType] = []
        self._syntax_errors: list[Message] = []
        self._errors: dict[str, Message] = {}
        self._asides: list[Message] = []
        self._running: list[Statement] = []
        self._begun: set[str] = set()
        self._open: list[Source] = []
        self._is_loading = True

    def prepare(self, libraries: Libraries, disk: Disk) -> None:
        """Whatever a kind of loader needs once the surroundings are in place."""

    def load(self) -> Message:
        """The `loaded` reply."""
        sys.meta_path.insert(0, self)
        vars(builtins)[RUN_FILE] = self._run_file
        entries = self._load_entries()
        self._is_loading = False
        self._steps.find([*entries, *(module for module in self._loaded if module not in entries)])
        steps = list(self._steps.found)
        report: Message = {"type": "loaded", "steps": steps, "functionNames": self._steps.function_names}
        if not steps and (failure := next(filter(self._may_hide_steps, self._syntax_errors), None)):
            self._syntax_errors.remove(failure)
            report["failure"] = failure
        return {**report, "notes": [*self._syntax_errors, *self._errors.values(), *self._asides][:MAX_NOTES]}

    def _may_hide_steps(self, syntax_error: Message) -> bool:
        """A cell that names no step is scratch work."""
        where = syntax_error.get("location", {})
        unit = self._sources.units.get(filename_of(where.get("file", ""), where.get("cell")))
        if unit is None or not unit.is_cell:
            return True
        return any(canonical(word) in self._step_names for word in re.findall(r"\w+", unit.source))

    def _load_entries(self) -> list[ModuleType]:
        entries = [importlib.import_module(name) for name in self._sources.entries]
        if len(self._sources.modules) > 1:
            self._importer.load_siblings_of_functions()
        return entries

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
        self._run_source(source, vars(module), is_script=module.__name__ in self._sources.entries)

    def _run_file(self, path: str, namespace: Namespace, is_shared: bool) -> None:
        """`%run`. A notebook, like a script under `-i`, runs among the caller's own names."""
        name = self._sources.module_at(path, namespace["__name__"])
        source = self._sources.modules[name]
        if source in self._open:
            return
        scope = namespace if is_shared or source.path.endswith(".ipynb") else {"__name__": name}
        scope.setdefault("__file__", filename_of(source.path))
        self._run_source(source, scope, is_script=True)
        namespace.update({key: value for key, value in scope.items() if not key.startswith("__")})

    def _run_source(self, source: Source, namespace: Namespace, *, is_script: bool) -> None:
        self._open.append(source)
        self._run_units(source, namespace, is_script=is_script)
        self._open.pop()
        if self._running:
            self._announce()

    def _run_units(self, source: Source, namespace: Namespace, *, is_script: bool) -> None:
        statements = [statement for unit in source.units for statement in self._parse(unit)]
        nodes = [statement.node for statement in statements]
        wants = Wants(nodes, self._step_names, namespace, is_script=is_script)
        self._run_all(statements, namespace, wants)
        self._supply_lacking(statements, namespace, wants)
        for name in self._steps.restore_overwritten(
            namespace, lambda name: name in called_by_functions(nodes)
        ):
            self._note_overwriting(name, statements)

    def _note_overwriting(self, name: str, statements: list[Statement]) -> None:
        for node, filename, _ in reversed(statements):
            if not isinstance(node, FUNCTIONS) and name in bound_by(node):
                self.note(
                    f"This replaces your function {name} with a value, so in Python itself any later call of "
                    f"{name} fails. The function was put back for grading. Give the value another name.",
                    location_of(filename, node.lineno),
                )
                return

    def _parse(self, unit: Unit) -> list[Statement]:
        try:
            dropped = unit.parse()
        except SyntaxError as error:
            self._syntax_errors.append(describe(error))
            return []
        for line, magic in dropped.items():
            self.note(f"{magic[:80]} is not Python, and was passed over.", location_of(unit.filename, line))
        return [
            Statement(node, unit.filename, f"{unit.filename}#{i}") for i, node in enumerate(unit.statements)
        ]

    def _run_all(self, statements: list[Statement], namespace: Namespace, wants: Wants) -> None:
        """A notebook's cells may have been run in another order, so what came too early gets another turn."""
        waiting = [early for statement in statements if (early := self._run(statement, namespace, wants))]
        while ready := next((early for early in waiting if early.needs in namespace), None):
            waiting = [early for early in waiting if early is not ready]
            # What a later statement has set still counts.
            if ready.left and all(namespace.get(name) is value for name, value in ready.left.items()):
                waiting += filter(None, [self._run(ready.statement, namespace, wants)])

    def _supply_lacking(self, statements: list[Statement], namespace: Namespace, wants: Wants) -> None:
        """A block that was not reached, or not finished, runs as far as it sets names that are lacking."""
        for statement in statements:
            if not (is_block(statement.node) and wants.may_supply(statement.node)):
                continue
            main = main_block(statement.node)
            body = main or reachable_elsewhere(statement.node, namespace)
            inner = statement.holding(wants.through_last_lacking(body))
            # Outside a main block, the rest may have run already, and must not run twice.
            fresh = [
                each
                for each in inner
                if each.identity not in self._begun
                and (main or (not is_block(each.node) and wants.may_supply(each.node)))
            ]
            self._run_all(fresh, namespace, wants)
            self._supply_lacking(inner, namespace, wants)

    def _run(self, statement: Statement, namespace: Namespace, wants: Wants) -> Premature | None:
        node, _, identity = statement
        self._begun.add(identity)
        if defining := wants.through_last_step(main_block(node) if wants.is_script else []):
            self._run_all(statement.holding(defining), namespace, wants)
            return None
        if identity in self._skip or (self._definitions_only and not is_definition(node, namespace)):
            return None
        self._begin(statement)
        error = self._execute(statement, namespace)
        if isinstance(node, FUNCTIONS):
            self._steps.track_definition(node.name, namespace)
        self._running.pop()
        if error is not None:
            rest = after_failure(node, _line_reached(error, statement))
            self._run_all(statement.holding(wants.through_last_step(rest)), namespace, wants)
        needs = undefined_name(error)
        if needs is None or needs in namespace:
            return None
        return Premature(statement, needs, {name: namespace.get(name) for name in bound_by(node)})

    def _begin(self, statement: Statement) -> None:
        """The parent learns of it, so as to pass over it next time if it never ends."""
        self._running.append(statement)
        if not runs_no_code(statement.node):
            self._announce()

    def _announce(self) -> None:
        if self._is_loading:
            innermost = self._running[-1]
            self._channel.send(
                {"type": "statement", "id": innermost.identity, "location": innermost.location}
            )

    def _execute(self, statement: Statement, namespace: Namespace) -> BaseException | None:
        node, filename, identity = statement
        try:
            execute(node, filename, namespace)
        except BaseException as error:
            self._importer.exit_if_library_is_to_blame(error)
            note = {"location": statement.location, **describe(error)}
            if isinstance(node, FUNCTIONS):
                define_anyway(copy.deepcopy(node), filename, namespace, error)
            elif len(self._errors) < MAX_NOTES:
                message = f"{str(note['message']).rstrip('.')}. This statement was passed over."
                self._errors[identity] = {**note, "message": message}
            return error
        self._errors.pop(identity, None)
        return None


def _line_reached(error: BaseException, statement: Statement) -> int:
    frames = traceback.walk_tb(error.__traceback__)
    lines = (line for frame, line in frames if frame.f_code.co_filename == statement.filename)
    return next(lines, statement.node.lineno)
