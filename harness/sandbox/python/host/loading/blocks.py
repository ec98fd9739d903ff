"""Which statements inside top-level blocks must run, though importing the file here did not reach them."""

from __future__ import annotations

import ast
import builtins
import re
from functools import cached_property

from ..aliases import Namespace
from ..values.shapes import canonical
from .magics import RUN_FILE
from .names import bound_by, needed_by_functions
from .statements import FUNCTIONS

_TRIES = (ast.Try, getattr(ast, "TryStar", ast.Try))
_BLOCKS = (ast.If, ast.With, ast.For, ast.While, *_TRIES)
_MAIN_GUARD = re.compile(r"__name__ (==|in|!=|not in) .*'__main__'.*|'__main__' (==|!=) __name__")
_BINDING_ANY_NAME = frozenset(("exec", "globals", "locals", "vars", "setattr", RUN_FILE))


def is_block(statement: ast.stmt) -> bool:
    return isinstance(statement, _BLOCKS)


def main_block(statement: ast.stmt) -> list[ast.stmt]:
    """The branch that `if __name__ == "__main__":` takes in a script, and nothing for any other statement."""
    if not isinstance(statement, ast.If):
        return []
    for test in statement.test.values if isinstance(statement.test, ast.BoolOp) else [statement.test]:
        if guard := _MAIN_GUARD.fullmatch(ast.unparse(test)):
            return statement.body if (guard[1] or guard[2]) in ("==", "in") else statement.orelse
    return []


def after_failure(statement: ast.stmt, line: int) -> list[ast.stmt]:
    """What the block would have gone on to, had this line of it not failed."""
    if not isinstance(statement, _BLOCKS):
        return []
    for branch in (getattr(statement, field, []) for field in ("body", "orelse", "finalbody")):
        for index, inner in enumerate(branch):
            if inner.lineno <= line <= inner.end_lineno:
                return [*after_failure(inner, line), *branch[index + 1 :]]
    return statement.body if line < statement.body[0].lineno else []


def reachable_elsewhere(statement: ast.stmt, namespace: Namespace) -> list[ast.stmt]:
    """What might run on the student's machine, where the files, the time and the libraries are others."""
    if isinstance(statement, ast.If) and not any(
        isinstance(node, ast.Call) for node in ast.walk(statement.test)
    ):
        try:
            is_taken = eval(compile(ast.Expression(statement.test), "<test>", "eval"), namespace)
            return statement.body if is_taken else statement.orelse
        except Exception:
            pass
    if not is_block(statement):
        return []
    body = getattr(statement, "body", [])
    # `import google.colab` works here, and may not there.
    imports = any(isinstance(inner, (ast.Import, ast.ImportFrom)) for inner in body)
    fallbacks = [inner for handler in getattr(statement, "handlers", []) if imports for inner in handler.body]
    return [*body, *getattr(statement, "orelse", []), *fallbacks]


class Wants:
    """The names that matter in one module: the lab's steps, and the globals that its functions use."""

    def __init__(
        self, statements: list[ast.stmt], steps: set[str], namespace: Namespace, *, is_script: bool
    ) -> None:
        """`steps` are canonical names. A script is run, where another module is only imported."""
        self.is_script = is_script
        self._statements = statements
        self._steps = steps
        self._namespace = namespace

    def through_last_step(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """The start of a block, as far as it defines steps. `mse = mse(y, fitted)` defines none."""
        ends = [index + 1 for index, inner in enumerate(body) if self._defines_step(inner)]
        return body[: max(ends, default=0)]

    def through_last_lacking(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """The start of a block, as far as it may set a name that matters and is not set."""
        ends = [index + 1 for index, inner in enumerate(body) if self.may_supply(inner)]
        return body[: max(ends, default=0)]

    def may_supply(self, statement: ast.stmt) -> bool:
        absent_steps = self._steps - {canonical(name) for name in self._namespace}
        lacking = self._needed - self._namespace.keys()
        nodes = list(ast.walk(statement))
        called = {
            node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        }
        names = bound_by(statement) | (self._declared_global if called & self._functions else set())
        if "*" in names or called & _BINDING_ANY_NAME:
            return bool((self.is_script and absent_steps) or lacking - vars(builtins).keys())
        return any(name in lacking or canonical(name) in absent_steps for name in names)

    def _defines_step(self, statement: ast.stmt) -> bool:
        if is_block(statement):
            inside = ast.iter_child_nodes(statement)
            return any(self._defines_step(inner) for inner in inside if isinstance(inner, ast.stmt))
        is_lambda = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
        defines = is_lambda or isinstance(statement, (*FUNCTIONS, ast.ImportFrom))
        return defines and any(canonical(name) in self._steps for name in bound_by(statement))

    @cached_property
    def _needed(self) -> set[str]:
        return needed_by_functions(self._statements)

    @cached_property
    def _functions(self) -> set[str]:
        return {statement.name for statement in self._statements if isinstance(statement, FUNCTIONS)}

    @cached_property
    def _declared_global(self) -> set[str]:
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
