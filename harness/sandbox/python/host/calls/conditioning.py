"""Watches the linear systems that a solution solves.

Nudging shows how far its own answer moves, but not how far another honest solver's would: the normal
equations lose twice the digits that `lstsq` does.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..aliases import Function, Namespace
from ..rebinding import rebound

LIBRARIES = ("numpy", "numpy.linalg", "scipy.linalg")
SOLVERS = ("solve", "inv", "lstsq", "pinv", "polyfit")
#: An iterative method meets much the same system each time.
MAX_SYSTEMS = 100
SINGULAR = 1e32


def _amplification(name: str, args: tuple[Any, ...]) -> float:
    matrix = np.vander(args[0], int(args[2]) + 1) if name == "polyfit" else np.array(args[0], dtype=float)
    # Columns of unlike size trouble no solver.
    matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=0), 1e-300)
    if matrix.shape[0] == matrix.shape[1] and np.allclose(args[0], np.transpose(args[0])):
        return float(np.linalg.cond(matrix / np.maximum(np.linalg.norm(matrix, axis=1), 1e-300)[:, None]))
    return float(np.linalg.cond(matrix)) ** (1 if name in ("solve", "inv") else 2)


@contextlib.contextmanager
def watching_solvers(namespaces: list[Namespace]) -> Iterator[list[float]]:
    """Gives a list of how many times each system may magnify a rounding error."""
    found: list[float] = []

    def watched(solver: Function) -> Function:
        def solve(*args: Any, **kwargs: Any) -> Any:
            if len(found) < MAX_SYSTEMS:
                # Whatever is wrong with the arguments is for the solver to say.
                with contextlib.suppress(Exception):
                    factor = _amplification(solver.__name__, args)
                    found.append(factor if factor < SINGULAR else SINGULAR)
            return solver(*args, **kwargs)

        return solve

    libraries = [vars(sys.modules[name]) for name in LIBRARIES if name in sys.modules]
    solvers = [library[name] for library in libraries for name in SOLVERS if name in library]
    with rebound(solvers, watched, [*libraries, *namespaces]):
        yield found
