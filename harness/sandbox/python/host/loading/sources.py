"""The submission's files, as modules inside one package, so that none can hide a library from another."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Union

from ..aliases import Message
from ..frames import PACKAGE, filename_of
from .parsing import parse

Import = Union[ast.Import, ast.ImportFrom]


class ImportSite(NamedTuple):
    node: Import
    in_try: bool
    in_function: bool


class Unit:
    """A script, or one cell of a notebook."""

    def __init__(self, path: str, source: str, cell: int | None = None) -> None:
        self.filename = filename_of(path, cell)
        self.is_cell = cell is not None
        self.source = source
        self.statements: list[ast.stmt] = []

    def parse(self) -> dict[int, str]:
        self.statements, dropped = parse(self.source, self.filename, is_cell=self.is_cell)
        return dropped

    @cached_property
    def imports(self) -> list[ImportSite]:
        return list(_import_sites(self.statements, in_try=False, in_function=False))


def _import_sites(nodes: list[ast.stmt], *, in_try: bool, in_function: bool) -> Iterator[ImportSite]:
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield ImportSite(node, in_try, in_function)
            continue
        inside = in_function or isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
        handlers = getattr(node, "handlers", [])
        yield from _import_sites(
            getattr(node, "body", []), in_try=in_try or bool(handlers), in_function=inside
        )
        rest = [*handlers, *getattr(node, "orelse", []), *getattr(node, "finalbody", [])]
        yield from _import_sites(rest, in_try=in_try, in_function=inside)


class Source(NamedTuple):
    path: str
    units: list[Unit]


def _module_name(path: str) -> str:
    parts = posixpath.splitext(path)[0].replace(".", "·").split("/")
    return ".".join([PACKAGE, *(parts[:-1] if parts[-1] == "__init__" else parts)])


def _ancestors(name: str) -> Iterator[str]:
    while name := name.rpartition(".")[0]:
        yield name


class Sources:
    def __init__(self, code: Message) -> None:
        self.modules: dict[str, Source] = {}
        names = {}
        for file in sorted(code["modules"], key=lambda file: file["path"].endswith(".ipynb")):
            path = file["path"]
            name = _module_name(path)
            # A script keeps its name from the notebook that it was exported from.
            names[path] = f"{name}·notebook" if name in self.modules else name
            units = [Unit(path, unit["source"], unit.get("cell")) for unit in file["units"]]
            self.modules[names[path]] = Source(path, units)
        self.entries = [names[path] for path in code["entries"]]
        self.packages = {PACKAGE, *(package for name in self.modules for package in _ancestors(name))}
        self.units = {unit.filename: unit for source in self.modules.values() for unit in source.units}

    def module_at(self, path: str, importer: str) -> str:
        """The module that a path names, from whatever folder the student was in."""
        file = path.replace("\\", "/").rpartition("/")[2]
        names = [
            name
            for name, source in self.modules.items()
            if posixpath.basename(source.path) in (file, f"{file}.py", f"{file}.ipynb")
        ]
        if not names:
            raise FileNotFoundError(f"{path} is not a file of this submission")
        folder = posixpath.dirname(self.modules[importer].path)
        exact = posixpath.normpath(posixpath.join(folder, path))
        return min(names, key=lambda name: not self.modules[name].path.startswith(exact))

    def beside(self, name: str, importer: str) -> str | None:
        """The package that holds this module, where running the entry or the importer would find it."""
        for package in (*_ancestors(importer), *_ancestors(self.entries[0])):
            if f"{package}.{name}" in self.modules and f"{package}.{name}" != importer:
                return package
        return None

    def anywhere(self, name: str, importer: str) -> str | None:
        """Also finds plain folders, and modules that the student reaches by changing `sys.path`."""
        for package in (*_ancestors(importer), *sorted(self.packages)):
            found = f"{package}.{name}"
            if found != importer and (found in self.modules or found in self.packages):
                return package
        return None
