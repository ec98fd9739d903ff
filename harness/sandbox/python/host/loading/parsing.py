"""Reads one script, or one cell of a notebook, into top-level statements."""

from __future__ import annotations

import ast
import contextlib
import copy
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..libraries import compatibility
from . import magics
from .newer_syntax import version_that_reads


class Parsed(NamedTuple):
    statements: list[ast.stmt]
    #: The magics and shell lines that were left out, by line number.
    dropped: dict[int, str]


def parse(source: str, filename: str, *, is_cell: bool) -> Parsed:
    """Raises SyntaxError."""
    source = magics.restore_colab_cells(re.sub(r"\r\n?", "\n", source))
    wrappers = magics.cell_magics(source) if is_cell else []
    if foreign := next(filter(magics.is_foreign, wrappers), None):
        return Parsed([], {1: foreign})
    if is_cell:
        source = _without_first_indent(magics.without_prompts(_without_first_indent(source)))
    try:
        tree, dropped = _parse_dialect(source, filename)
    except SyntaxError:
        # An extension's cell magic is taken to wrap Python only if it does.
        if unknown := [magic for magic in wrappers if magic not in magics.PYTHON_CELL_MAGICS]:
            return Parsed([], {1: unknown[0]})
        raise
    compatibility.adapt(tree, filename)
    return Parsed([part for statement in tree.body for part in _parts(statement, filename)], dropped)


def _parse_dialect(source: str, filename: str) -> tuple[ast.Module, dict[int, str]]:
    if "get_ipython" not in source:
        with contextlib.suppress(SyntaxError):
            return _parse(source, filename), {}
    python, dropped = magics.without_magics(source)
    try:
        return _parse(python, filename), dropped
    except SyntaxError as error:
        vars(error)["needs_python"] = version_that_reads(python)
        raise


def _parse(source: str, filename: str) -> ast.Module:
    try:
        return ast.parse(source, filename)
    except SyntaxError as error:
        error.filename = filename
        raise
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(f"this is not readable as Python ({error})", (filename, 1, 1, "")) from None


def _without_first_indent(source: str) -> str:
    """Jupyter forgives a cell whose first line is indented."""
    indent = re.match(r"(?:[ \t]*(?:#.*|%%.*)?\n)*([ \t]*)", source)
    return re.sub(f"(?m)^{indent[1]}", "", source) if indent else source


def _parts(statement: ast.stmt, filename: str) -> Iterator[ast.stmt]:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        # One name that cannot be imported must not cost the others.
        for name in statement.names:
            single = copy.copy(statement)
            single.names = [name]
            yield single
    elif (body := _exported_cell_body(statement)) is not None:
        for inner in parse(body, filename, is_cell=True).statements:
            for node in ast.walk(inner):
                ast.copy_location(node, statement)
            yield inner
    elif not isinstance(statement, ast.Pass) and not (
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    ):
        yield statement


def _exported_cell_body(statement: ast.stmt) -> str | None:
    """Jupyter exports a `%%time` cell as `get_ipython().run_cell_magic("time", "", body)`."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or getattr(call.func, "attr", None) != "run_cell_magic":
        return None
    texts = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
    return f"%%{texts[0]}\n{texts[2]}" if len(texts) == 3 else None
