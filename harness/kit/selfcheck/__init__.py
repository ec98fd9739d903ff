"""Checks your lab from a notebook: `check()`, or `check("a_step")`. In a terminal: `python -m selfcheck`."""

from __future__ import annotations

import os
from pathlib import Path

from . import kit
from .cells import History, current_shell
from .grader import Grader
from .kit import SelfCheckError
from .report import Report
from .saved import saved_notebook

__all__ = ["Report", "SelfCheckError", "check", "check_saved", "use_kit"]

_folder = Path.cwd()
_shell = current_shell()
_history = History(_shell) if _shell else None
_grader = Grader()


def use_kit(lab: str, edition: str) -> None:
    """Makes sure that this kit suits the notebook, and starts the grader ahead of the first check."""
    kit.require(lab, edition)
    kit.unpack_files(_folder)
    _grader.start()


def check(step: str | int | None = None, *, student_number: str | int | None = None) -> Report:
    """Grades the cells as you have run them: every step, or one by its name or number.

    `student_number` seeds the plots of your own data. Outside a notebook, the working folder is graded.
    """
    request = {
        "path": str(_folder),
        "cells": _history.cells() if _history else None,
        "step": None if step is None else getattr(step, "__name__", str(step)),
        "studentNumber": None if student_number is None else str(student_number),
    }
    return Report(_grader.ask(request), _shell).show()


def check_saved(path: str | os.PathLike[str] | None = None) -> Report:
    """Grades the saved notebook from top to bottom, as your TA will, and says what to hand in."""
    with saved_notebook(path, _folder, _shell) as (file, handed_in_as):
        request = {
            "path": str(file),
            "cells": _history.cells() if _history else [],
            "handedInAs": handed_in_as,
        }
        return Report(_grader.ask(request), _shell).show()
