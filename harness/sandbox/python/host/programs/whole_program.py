"""Runs a script or notebook from top to bottom as `__main__`. A statement that fails costs only itself."""

from __future__ import annotations

import ast
import builtins
import sys
from types import ModuleType

from .. import launcher
from ..aliases import Message, Namespace
from ..calls.steps import Steps
from ..channel import Channel
from ..frames import describe, filename_of
from ..leaks.observer import Observer
from ..libraries.allowed import Libraries
from ..libraries.inert import Inert
from ..loading.blocks import main_block
from ..loading.imports import Importer
from ..loading.loader import MAX_NOTES, Loader, Statement
from ..loading.sources import Source, Sources, Unit
from ..loading.statements import evaluate, execute
from ..surroundings.disk import Disk
from .gallery import Gallery
from .online import answer_downloads, colab


class WholeProgram(Loader):
    def __init__(
        self, request: Message, channel: Channel, sources: Sources, importer: Importer, steps: Steps
    ) -> None:
        super().__init__(request, channel, sources, importer, steps)
        self._main: Message = request["main"]
        self._gallery: Gallery | None = None
        self._observer = Observer(self._main["observe"]) if "observe" in self._main else None
        self._failures = 0

    def prepare(self, libraries: Libraries, disk: Disk) -> None:
        self._libraries = libraries
        answer_downloads(disk)
        if self._observer:
            self._observer.install()
        self._importer.substitutes["google"] = colab(disk)
        if self._main["draws"] == "nothing":
            libraries.stop_drawing()
            return
        notebook = self._importer.substitutes["IPython"] = Inert()
        vars(notebook)["display"] = vars(builtins)["display"] = Display(self)
        if "matplotlib" not in libraries.missing:
            self._gallery = Gallery(self._channel, self._main["drawingSeconds"])
            self._gallery.install()

    def load(self) -> Message:
        report = super().load()
        if self._gallery:
            self._gallery.finish()
        if self._observer:
            self._observer.send(self._channel)
        return report

    def show(self, value: object) -> None:
        """As a notebook shows the value of a cell."""
        if self._gallery:
            is_drawn = type(value).__module__.partition(".")[0] in self._libraries.drawing
            self._gallery.keep(getattr(value, "figure", None) if is_drawn else None)
        if value is not None and not isinstance(value, Inert) and " at 0x" not in (text := repr(value)):
            print(text)

    def _load_entries(self) -> list[ModuleType]:
        modules = [ModuleType("__main__") for _ in self._sources.entries]
        for module, name in zip(modules, self._sources.entries):
            source = self._sources.modules["__main__"] = self._sources.modules[name]
            sys.modules["__main__"] = module
            module.__file__ = filename_of(source.path)
            self._run_source(source, vars(module), is_script=True)
        return modules

    def _run_units(self, source: Source, namespace: Namespace, *, is_script: bool) -> None:
        for unit in source.units:
            statements = self._parse(unit)
            while self._syntax_errors:
                self._report(self._syntax_errors.pop())
            for statement in statements:
                is_shown = statement is statements[-1] and is_script and self._shows_last_value(unit)
                self._run_whole(statement, namespace, is_shown=is_shown)
            if unit.is_cell and self._gallery:
                self._gallery.close_all()

    def _shows_last_value(self, unit: Unit) -> bool:
        return unit.is_cell and self._main["draws"] != "nothing" and not unit.source.rstrip().endswith(";")

    def _run_whole(self, statement: Statement, namespace: Namespace, *, is_shown: bool = False) -> None:
        node, filename, identity = statement
        body = main_block(node) if namespace["__name__"] == "__main__" else []
        for inner in statement.holding(body):
            self._run_whole(inner, namespace)
        if body or identity in self._skip:
            return
        self._begin(statement)
        if self._observer:
            self._observer.before(node, filename)
        try:
            if is_shown and isinstance(node, ast.Expr):
                self.show(evaluate(node.value, filename, namespace))
            else:
                execute(node, filename, namespace)
        except BaseException as error:
            self._exit_if_grader_is_to_blame(error)
            # As in `sys.exit(main())`.
            if not (isinstance(error, SystemExit) and error.code in (0, None)):
                self._report({"location": statement.location, **describe(error)})
                if self._observer:
                    self._observer.after_failure(node, statement.location, namespace)
        self._running.pop()

    def _exit_if_grader_is_to_blame(self, error: BaseException) -> None:
        self._importer.exit_if_library_is_to_blame(error)
        # pandas and scikit-learn import it only when asked to plot.
        lacks_it = "matplotlib" in self._libraries.missing
        if lacks_it and isinstance(error, ImportError) and "matplotlib" in str(error):
            launcher.exit_lacking(self._libraries.allowed.index("matplotlib"))

    def _report(self, failure: Message) -> None:
        self._failures += 1
        if self._is_loading and self._failures <= MAX_NOTES:
            self._channel.send({"type": "failed", "failure": failure})


class Display(Inert):
    """Serves as IPython's `display`, both the module and the function."""

    def __init__(self, program: WholeProgram) -> None:
        super().__init__()
        self._program = program
        self.display = self

    def __call__(self, *args: object, **kwargs: object) -> None:
        for value in args:
            self._program.show(value)
