"""Which global names a cell's statements read and set when they run."""

from __future__ import annotations

import ast
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def set_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from set_by(child)


def read_by(statement: ast.stmt) -> set[str]:
    """The names that it reads before it sets them."""
    read: set[str] = set()
    written: set[str] = set()
    for node in _in_running_order(statement):
        if isinstance(node, ast.AugAssign):
            read.update(set(set_by(node.target)) - written)
        elif isinstance(node, ast.Name) and node.id not in written:
            (written if isinstance(node.ctx, ast.Store) else read).add(node.id)
    return read


def _in_running_order(node: ast.AST) -> Iterator[ast.AST]:
    """A function's body is left out, since it looks its names up when it is called."""
    yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, (ast.Assign, ast.AnnAssign, *COMPREHENSIONS)):
        children.reverse()
    for child in children:
        if not (isinstance(node, FUNCTIONS) and child in node.body):
            yield from _in_running_order(child)
