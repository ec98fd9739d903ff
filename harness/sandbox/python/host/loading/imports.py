"""What an import gives when the student's own code asks. Libraries import as they always do."""

from __future__ import annotations

import ast
import builtins
import importlib
import re
import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

from .. import launcher
from ..frames import PACKAGE, is_students
from ..libraries.allowed import Libraries
from ..libraries.inert import inert_module
from ..values.unavailable import Unavailable
from .names import undefined_name
from .sources import ImportSite, Sources

_import = builtins.__import__
_import_module = importlib.import_module
# Any list of names makes `__import__` give the module itself, and not its top-level package.
_INNERMOST = ("__name__",)


class MissingLibraryError(ModuleNotFoundError):
    """The lab allows this library, and the grader's machine lacks it."""


class Importer:
    def __init__(self, sources: Sources, libraries: Libraries) -> None:
        self._sources = sources
        self._libraries = libraries
        #: For each name that a failed import would have bound, the missing library.
        self._unbound: dict[str, str] = {}
        #: A whole program's own players of some inert libraries.
        self.substitutes: dict[str, object] = {}

    def install(self) -> None:
        vars(builtins)["__import__"] = self._import
        vars(importlib)["import_module"] = self._import_module

    def exit_if_library_is_to_blame(self, error: BaseException) -> None:
        """An error that escaped the student's code because a library is missing is the grader's fault."""
        library = self._unbound.get(undefined_name(error) or "")
        for cause in (error, error.__context__):
            if isinstance(cause, MissingLibraryError):
                library = cause.name
        if library:
            launcher.exit_lacking(self._libraries.allowed.index(library))

    def load_siblings_of_functions(self) -> None:
        """Their top-level code gets its own budget now, instead of costing a step its time later."""
        for importer, source in self._sources.modules.items():
            sites = [site for unit in source.units for site in unit.imports if site.in_function]
            for name in (name for site in sites for name in _module_names(site)):
                if package := self._sources.beside(name, importer):
                    _import(f"{package}.{name}")

    def import_for_checks(self, name: str, *context: Any) -> object:
        """The lab's own code may import any library, and finds given modules among the submission's."""
        top, fromlist = name.partition(".")[0], (context[2] if len(context) > 2 else None) or ()
        if top in self._libraries.inert:
            return inert_module(name)
        is_library = top in self._libraries.standard or top in self._libraries.allowed
        package = None if is_library else self._sources.anywhere(top, self._sources.entries[0] + "·")
        return _import(name, fromlist=fromlist) if package is None else _module_in(package, name, fromlist)

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: dict[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> object:
        # scikit-learn imports inside its functions, hundreds of times in each fit.
        if globals and globals.get("__package__") and not globals["__package__"].startswith(PACKAGE):
            return _import(name, globals, locals, fromlist or (), level)
        caller = sys._getframe(1)
        # Compiled library code has no frames, but it alone passes globals with an empty list.
        is_compiled = globals is not None and fromlist is not None and not fromlist
        if level or is_compiled or not is_students(caller):
            return _import(name, globals, locals, fromlist or (), level)
        return self._resolve(name, fromlist or (), caller)

    def _import_module(self, name: str, package: str | None = None) -> object:
        caller = sys._getframe(1)
        if name.startswith(".") or not is_students(caller):
            return _import_module(name, package)
        return self._resolve(name, _INNERMOST, caller)

    def _resolve(self, name: str, fromlist: Sequence[str], caller: FrameType) -> object:
        top = name.partition(".")[0]
        importer = caller.f_globals.get("__name__", "")
        package = self._sources.beside(top, importer)
        if package is None:
            if top in self._libraries.drawing:
                return self._library(name, fromlist, caller)
            if top in self._libraries.inert:
                return self.substitutes.get(top) or inert_module(name)
            if top in self._libraries.standard or top in self._libraries.allowed:
                return self._library(name, fromlist, caller)
            package = self._sources.anywhere(top, importer)
        if package is None:
            return self._outsider(top, caller)
        return _module_in(package, name, fromlist)

    def _library(self, name: str, fromlist: Sequence[str], caller: FrameType) -> object:
        top = re.sub("^(pylab|mpl_toolkits)$", "matplotlib", name.partition(".")[0])
        if top in self._libraries.missing:
            for alias in (alias for site in self._sites_at(caller) for alias in site.node.names):
                self._unbound[alias.asname or alias.name.partition(".")[0]] = top
            raise MissingLibraryError(f"No module named '{top}'", name=top)
        ban = self._libraries.shortcuts.ban_on_inner_module(name)
        if ban is not None and fromlist:
            return ban
        modules_before = len(sys.modules)
        module = _import(name, fromlist=fromlist)
        if len(sys.modules) != modules_before:
            self._libraries.adapt()
        return module

    def _outsider(self, name: str, caller: FrameType) -> Unavailable:
        allowed = ", ".join([*self._libraries.allowed, "the standard library"])
        reason = (
            f"{name} is neither a file of this submission nor a library that this lab allows ({allowed})."
        )
        if any(site.in_try for site in self._sites_at(caller)):
            # The student has a fallback ready.
            raise ModuleNotFoundError(reason, name=name)
        return Unavailable(reason)

    def _sites_at(self, frame: FrameType) -> list[ImportSite]:
        unit = self._sources.units.get(frame.f_code.co_filename)
        return [site for site in unit.imports if site.node.lineno == frame.f_lineno] if unit else []


def _module_in(package: str, name: str, fromlist: Sequence[str]) -> object:
    module = _import(f"{package}.{name}", fromlist=fromlist or _INNERMOST)
    return module if fromlist else sys.modules[f"{package}.{name.partition('.')[0]}"]


def _module_names(site: ImportSite) -> list[str]:
    if isinstance(site.node, ast.ImportFrom) and site.node.module:
        return [site.node.module]
    return [alias.name for alias in site.node.names]
