"""Where a program takes a statistic of a table, of how many rows, and which lines come to depend on it."""

from __future__ import annotations

import ast
import builtins
import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..aliases import Function, Message
from ..frames import location_of
from ..loading.statements import FUNCTIONS

_STATISTICS = frozenset(
    """
    mean nanmean average std nanstd var median nanmedian mode min max nanmin nanmax amin amax ptp sum
    quantile percentile nanpercentile describe corr corrwith corrcoef cov pearsonr spearmanr svd eig eigh
    rank zscore cut qcut value_counts agg aggregate transform ffill bfill interpolate rolling shift fit
    fit_transform scale minmax_scale robust_scale f_regression f_classif chi2 mutual_info_regression
    mutual_info_classif
    fit_predict skew factorize unique
    """.split()
)
_CHANGING = frozenset("fit fit_transform partial_fit append extend insert add update".split())
_NOTICE = "__notice_statistic__"


class Flow(NamedTuple):
    """One simple statement, or the head of a block."""

    location: Message
    last_line: int
    sets: set[str]
    reads: set[str]
    enclosing: frozenset[str]


class Statistics:
    def __init__(self) -> None:
        self._flows: list[Flow] = []
        self._sites: list[Message] = []
        self._taken: dict[tuple[int, int], Message] = {}
        vars(builtins)[_NOTICE] = self._notice

    def instrument(self, statement: ast.stmt, filename: str, enclosing: frozenset[str] = frozenset()) -> None:
        """`enclosing` names the function or class that it is in, whose result depends on all that it does."""
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            enclosing |= {statement.name}
        own = list(_own_nodes(statement))
        names = [node for node in own if isinstance(node, ast.Name)]
        reads = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        sets = {name for node in own for name in _set_by(node)}
        inner = list(_inner_statements(statement))
        if inner:
            # What a block sets depends on its condition.
            sets |= {name for each in inner for node in ast.walk(each) for name in _set_by(node)}
        if sets or isinstance(statement, ast.Return):
            sets |= enclosing
        last_line = inner[0].lineno - 1 if inner else statement.end_lineno or statement.lineno
        self._flows.append(Flow(location_of(filename, statement.lineno), last_line, sets, reads, enclosing))
        for call in (node for node in own if isinstance(node, ast.Call)):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            if name in _STATISTICS:
                self._route(call, {"location": location_of(filename, call.lineno), "name": name})
        for each in inner:
            self.instrument(each, filename, enclosing)

    def feeding(self, places: list[Message]) -> list[Message]:
        """In the order in which they were first taken. It goes by names alone, so it may include too many."""
        feeders = {index for index, flow in enumerate(self._flows) if any(_holds(flow, at) for at in places)}
        # A function's parameters come from whatever calls it.
        functions = {name for index in feeders for name in self._flows[index].enclosing}
        feeders |= {index for index, flow in enumerate(self._flows) if flow.reads & functions}
        while True:
            wanted = {name for index in feeders for name in self._flows[index].reads}
            more = {index for index, flow in enumerate(self._flows) if flow.sets & wanted} - feeders
            if not more:
                return [taken for taken in self._taken.values() if taken.pop("flow") in feeders]
            feeders |= more

    def _route(self, call: ast.Call, site: Message) -> None:
        self._sites.append({**site, "flow": len(self._flows) - 1})
        parts = ast.Name(_NOTICE, ast.Load()), ast.Constant(len(self._sites) - 1)
        notice, number = (ast.copy_location(part, call) for part in parts)
        call.func = ast.copy_location(ast.Call(notice, [number, call.func], []), call)

    def _notice(self, site: int, function: Function) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            owner = getattr(
                getattr(function, "__wrapped__", None), "__self__", getattr(function, "__self__", None)
            )
            with contextlib.suppress(Exception):
                # A group's `obj` is its table.
                tables = (vars(owner).get("obj") if hasattr(owner, "__dict__") else None, owner, *args[:1])
                rows = next(
                    np.shape(table)[0]
                    for table in tables
                    if hasattr(table, "shape") or isinstance(table, list)
                )
                taken = {**self._sites[site], "rows": rows, "owner": type(owner).__name__}
                self._taken.setdefault((site, rows), taken)
            return function(*args, **kwargs)

        return call


def _holds(flow: Flow, place: Message) -> bool:
    start = flow.location
    return {**place, "line": start["line"]} == start and bool(
        start["line"] <= place["line"] <= flow.last_line
    )


def _inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif not isinstance(child, ast.expr):
            yield from _inner_statements(child)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield child
            yield from _own_nodes(child)


def _set_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Call):
        is_in_place = any(keyword.arg == "inplace" for keyword in node.keywords)
        if not (is_in_place or getattr(node.func, "attr", None) in _CHANGING):
            return
        node = node.func
    elif not isinstance(getattr(node, "ctx", None), ast.Store):
        return
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
