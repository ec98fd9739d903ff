"""Reads one script, or one cell of a notebook, into top-level statements."""

from __future__ import annotations

import ast
import copy
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from . import magics


class Parsed(NamedTuple):
    statements: list[ast.stmt]
    #: The magics and shell lines that were left out, by line number.
    dropped: dict[int, str]


def parse(source: str, filename: str, *, is_cell: bool) -> Parsed:
    """Raises SyntaxError."""
    source = magics.restore_colab_cells(re.sub(r"\r\n?", "\n", source))
    if is_cell and (magic := magics.foreign_cell_magic(source)):
        return Parsed([], {1: magic})
    dropped: dict[int, str] = {}
    try:
        tree = _parse(source, filename)
    except SyntaxError:
        python, dropped = magics.without_magics(_without_first_indent(source) if is_cell else source)
        tree = _parse(python, filename)
    return Parsed([part for statement in tree.body for part in _parts(statement, filename)], dropped)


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
    indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", source)
    return re.sub(f"(?m)^{indent[1]}", "", source) if indent else source


def _parts(statement: ast.stmt, filename: str) -> Iterator[ast.stmt]:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        # One name that cannot be imported must not cost the others.
        for name in statement.names:
            single = copy.copy(statement)
            single.names = [name]
            yield single
    elif (body := _exported_cell_body(statement)) is not None:
        for inner in parse(textwrap.dedent(body), filename, is_cell=True).statements:
            for node in ast.walk(inner):
                ast.copy_location(node, statement)
            yield inner
    elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
        yield statement


def _exported_cell_body(statement: ast.stmt) -> str | None:
    """Jupyter exports a `%%time` cell as `get_ipython().run_cell_magic("time", "", body)`."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or getattr(call.func, "attr", None) != "run_cell_magic":
        return None
    texts = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
    return texts[2] if len(texts) == 3 and texts[0] in magics.PYTHON_CELL_MAGICS else None
