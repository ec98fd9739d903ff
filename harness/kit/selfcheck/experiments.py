"""Tells the cells that only use the student's functions from those that the functions may depend on."""

from __future__ import annotations

import ast
from types import ModuleType

from .names import DEFINITIONS, FUNCTIONS, read_by, set_by


def _globals_of(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> set[str]:
    local = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    local.update(name for child in ast.iter_child_nodes(function) for name in set_by(child))
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name)} - local


def experiments_among(cells: list[list[ast.stmt]], namespace: dict[str, object]) -> list[bool]:
    """For each cell, in the order of running. Any doubt counts against it."""
    nodes = [[node for statement in cell for node in ast.walk(statement)] for cell in cells]
    everything = [node for cell in nodes for node in cell]
    if any(isinstance(node, ast.Global) for node in everything):
        return [False] * len(cells)
    functions = [node for node in everything if isinstance(node, (*FUNCTIONS, ast.Lambda))]
    wanted = {name for function in functions for name in _globals_of(function)}

    def is_data(name: str) -> bool:
        value = namespace.get(name, int)
        return not callable(value) and not isinstance(value, ModuleType)

    verdicts = []
    for cell, inside in zip(cells[::-1], nodes[::-1]):
        mentioned = {node.id for node in inside if isinstance(node, ast.Name)}
        written = {name for statement in cell for name in set_by(statement)}
        matters = (
            any(isinstance(node, (*DEFINITIONS, ast.alias)) for node in inside)
            or any(isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) for node in inside)
            # Every magic is a call of this.
            or "get_ipython" in mentioned
            or any(name in wanted or callable(namespace.get(name)) for name in written)
            or any(is_data(name) for name in mentioned & wanted)
        )
        if matters:
            wanted.update(name for statement in cell for name in read_by(statement))
        verdicts.append(not matters)
    return verdicts[::-1]
