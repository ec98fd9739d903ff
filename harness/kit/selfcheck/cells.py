"""Follows the cells as they are run, and gives the code that would bring a new process to the same state."""

from __future__ import annotations

import ast
import re
import sys
import time
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from .experiments import experiments_among
from .kit import SelfCheckError
from .names import DEFINITIONS, read_by, set_by

#: Cell magics that run their cell as the notebook's own code.
WRAPPER = re.compile(r"(?m)^(?=%%(?:time|capture|prun)\b)")


def current_shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@dataclass
class Run:
    """One run of a cell, or as much of it as was completed."""

    count: int
    source: str
    #: The same for every run of one cell. Not every front end says which cell it runs.
    identity: object
    statements: list[ast.stmt] = field(default_factory=list)
    #: The line of `source` from which it did not run.
    stopped_at: int | None = None
    failure: str | None = None
    began: float = field(default_factory=time.monotonic)
    seconds: float = 0

    def before(self, line: int) -> Run:
        """Without the statement that holds this line, or any after it."""
        done = [each for each in self.statements if (each.end_lineno or 0) < line]
        if len(done) == len(self.statements):
            return self
        cut = self.statements[len(done)]
        first = min(node.lineno for node in [cut, *getattr(cut, "decorator_list", [])])
        # A statement may share its line with the one before it.
        first = max([first, *((each.end_lineno or 0) + 1 for each in done)])
        return replace(self, statements=done, stopped_at=first)

    def code(self) -> str:
        if self.stopped_at is None:
            return self.source
        # IPython numbers the lines from the first that is not blank.
        blank = self.source[: len(self.source) - len(self.source.lstrip())].count("\n")
        return "\n".join(self.source.split("\n")[: blank + self.stopped_at - 1])

    def described(self) -> dict[str, object]:
        """As `harness/kit/runtime/answer.ts` reads it."""
        code = self.code()
        failure = self.failure and {"error": self.failure, "rest": self.source[len(code) :]}
        return {"count": self.count, "source": code, "seconds": self.seconds, "failure": failure}


class History:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._deleted: set[object] = set()
        # Of what ran before this module was imported, only the text is known.
        *earlier, current = shell.history_manager.input_hist_raw
        self._runs = [self._run_of(count, source) for count, source in enumerate(earlier) if source]
        self._runs.append(self._run_of(len(earlier), current, self._cell_id()))
        self._is_running = True
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._finish)

    def _request(self) -> dict[str, Any]:
        """What the front end sent with the running cell."""
        return dict(getattr(self._shell, "parent_header", {}).get("metadata") or {})

    def _cell_id(self) -> object:
        request = self._request()
        return request.get("cellId") or request.get("colab", {}).get("cell_id")

    def _run_of(self, count: int, source: str, identity: object = None) -> Run:
        try:
            statements = ast.parse(self._shell.transform_cell(WRAPPER.sub("#", source))).body
        except (SyntaxError, ValueError) as error:
            return Run(count, source, identity, stopped_at=1, failure=type(error).__name__)
        defined = frozenset(each.name for each in statements if isinstance(each, DEFINITIONS))
        return Run(count, source, identity or defined or None, statements)

    def _begin(self, info: Any) -> None:
        # A magic such as %%capture runs its body as a further cell.
        if not info.store_history or not info.raw_cell.strip():
            return
        self._deleted.update(self._request().get("deletedCells", []))
        self._deleted.discard(self._cell_id())
        count = self._shell.displayhook.prompt_count
        self._runs.append(self._run_of(count, info.raw_cell, self._cell_id()))
        self._is_running = True

    def _finish(self, result: Any) -> None:
        if not (self._is_running and result and result.info.store_history):
            return
        self._is_running = False
        run = self._runs[-1]
        run.seconds = time.monotonic() - run.began
        if error := result.error_before_exec or result.error_in_exec:
            # A check that could not be run is no fault in the student's cell.
            run.failure = None if isinstance(error, SelfCheckError) else type(error).__name__
            self._runs[-1] = run.before(self._line_reached(run, traceback.walk_tb(error.__traceback__)))

    def _line_reached(self, run: Run, outermost_first: Iterable[tuple[FrameType, int]]) -> int:
        lines = [
            line
            for frame, line in outermost_first
            if frame.f_globals is self._shell.user_global_ns and frame.f_code.co_name.startswith("<")
        ]
        # A wrapper's body is compiled by itself, and so starts one line later.
        return lines[1] + 1 if len(lines) > 1 and WRAPPER.match(run.source) else next(iter(lines), 1)

    def cells(self) -> list[dict[str, object]]:
        """In the order of running: each cell's last run, and any earlier one that still has an effect."""
        runs = list(self._runs)
        if self._is_running:
            stack = reversed(list(traceback.walk_stack(sys._getframe())))
            runs[-1] = runs[-1].before(self._line_reached(runs[-1], stack))
        alive = set(self._shell.user_ns)
        needed = set(alive)
        seen = set(self._deleted)
        kept: list[tuple[Run, bool]] = []
        for run in reversed(runs):
            names = {name for statement in run.statements for name in set_by(statement)}
            is_last = (run.identity or run.source) not in seen
            seen.add(run.identity or run.source)
            # After %reset or del, nothing may be left of a cell.
            is_gone = bool(names) and not names & (alive | {"*"})
            if not names & needed and (is_gone or not is_last):
                continue
            for statement in reversed(run.statements):
                needed = needed.difference(set_by(statement)).union(read_by(statement))
            kept.insert(0, (run, is_last and run.identity is not None))
        experiments = experiments_among([run.statements for run, _ in kept], self._shell.user_ns)
        return [
            {**run.described(), "isShown": is_shown, "isExperiment": is_experiment}
            for (run, is_shown), is_experiment in zip(kept, experiments)
        ]
