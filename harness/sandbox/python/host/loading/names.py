"""Which global names top-level statements set, and which their functions need."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from .statements import FUNCTIONS

_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


def undefined_name(error: BaseException | None) -> str | None:
    found = isinstance(error, NameError) and re.match(r"name '(\w+)'", str(error))
    return found[1] if found else None


def bound_by(node: ast.AST) -> set[str]:
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    return {name for child in ast.iter_child_nodes(node) for name in bound_by(child)}


def needed_by_functions(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for definition in _definitions_in(statements) for name in _free_in(definition)}


def called_by_functions(statements: Iterable[ast.stmt]) -> set[str]:
    definitions = _definitions_in(statements)
    calls = (
        node for definition in definitions for node in ast.walk(definition) if isinstance(node, ast.Call)
    )
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}


def _definitions_in(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if isinstance(node, (*_DEFINITIONS, ast.Lambda)):
            yield node
        elif isinstance(node, (ast.stmt, ast.ExceptHandler)):
            yield from _definitions_in(ast.iter_child_nodes(node))


def _free_in(definition: ast.AST) -> set[str]:
    nodes = list(ast.walk(definition))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local.update(name.id for name in names if isinstance(name.ctx, ast.Store))
    return {name.id for name in names} - local
