"""The libraries that students may import: which are missing, and loading them before any student's code."""

import contextlib
import importlib
import importlib.util
import os
import pkgutil
import re
import sys
import warnings
from collections.abc import Iterable

import numpy as np

from ..leaks import models, watching
from ..programs import drawing
from . import compatibility
from .forbidden import Shortcuts
from .inert import PLOTTING_LIBRARIES, disable_pandas_output

# What most submissions import, or numpy imports on first use.
COMMON = ("copy", "dataclasses", "numpy.ma", "numpy.polynomial", "numpy.random", "numpy.typing")

# Modules that act when imported, need a screen, or only serve a library's own developers.
NEVER_LOADED_AHEAD = re.compile(
    r"^(antigravity|this|idlelib|turtle|tkinter|readline|rlcompleter|lib2to3|ensurepip|pydoc_data|site|_test|xx)"
    r"|(^|\.)(__\w+|tests?|conftest|setup|f2py|distutils|_pyinstaller|_?externals?|array_api_compat"
    r"|experimental|_build_utils|_precompute|_generate_pyx|_matplotlib)$"
    r"|^matplotlib\.(backends|sphinxext|testing)"
)


def standard_folders() -> list[str]:
    pure = os.path.dirname(contextlib.__file__)
    return [pure, *(path for path in sys.path if os.path.basename(path) in ("lib-dynload", "DLLs"))]


def _standard_names() -> frozenset[str]:
    if sys.version_info >= (3, 10):
        return sys.stdlib_module_names
    found = (module.name for module in pkgutil.iter_modules(standard_folders()))
    return frozenset([*sys.builtin_module_names, *found])


class Libraries:
    def __init__(self, allowed: list[str], forbidden: list[str], *, draws: bool) -> None:
        self._draws = self._runs_whole = draws
        self.allowed = allowed
        self.standard = _standard_names()
        self.shortcuts = Shortcuts(forbidden)
        inert = PLOTTING_LIBRARIES - drawing.DRAWING_LIBRARIES if draws else PLOTTING_LIBRARIES
        wanted = [name for name in allowed if name not in inert and name not in self.standard]
        self._specs = {name: importlib.util.find_spec(name) for name in wanted}
        self.missing = [name for name, spec in self._specs.items() if spec is None]
        self._tried: set[str] = set()
        self._in_full = False
        warnings.simplefilter("ignore")
        compatibility.install(forbidden)
        self.preload(COMMON)
        _warm_up()
        if draws:
            self.preload(["matplotlib", "urllib.request"])
            if "matplotlib" not in self.missing:
                drawing.set_up()

    def stop_drawing(self) -> None:
        self._draws = False
        self.adapt()

    def locations(self) -> list[str]:
        specs = [spec for spec in self._specs.values() if spec]
        paths = [path for spec in specs for path in spec.submodule_search_locations or [spec.origin or ""]]
        return [*filter(None, paths), *drawing.own_files()]

    def preload(self, names: Iterable[str]) -> None:
        fresh = [name for name in names if name not in self._tried]
        for name in fresh:
            self._tried.add(name)
            if _try_import(name):
                if self._in_full and name in self._specs:
                    _import_tree(name)
            elif name in self._specs and name not in self.missing:
                # A broken installation is the grader's fault too.
                self.missing.append(name)
        if fresh:
            self.adapt()
        if fresh and self._runs_whole:
            models.warm_up()

    def load_ahead_in_full(self) -> None:
        """For workers that cannot open files: all of the standard library, and all of each library used."""
        self._in_full = True
        for name in sorted({*self.standard, "numpy"}):
            _import_tree(name)
        self.adapt()

    def adapt(self) -> None:
        """Applies the lab's rules to whatever has been loaded since the last time."""
        self.shortcuts.guard_loaded()
        if self._runs_whole:
            watching.watch_loaded()
        if not self._draws:
            disable_pandas_output()
        # scikit-learn has it search /proc for thread pools to limit, but they have one thread already.
        controller = getattr(sys.modules.get("threadpoolctl"), "ThreadpoolController", None)
        if controller:
            controller._load_libraries = lambda _: None


def _try_import(name: str) -> bool:
    try:
        importlib.import_module(name)
    except (Exception, SystemExit):
        return False
    return True


def _import_tree(name: str) -> None:
    if not NEVER_LOADED_AHEAD.search(name) and _try_import(name):
        for module in pkgutil.iter_modules(getattr(sys.modules[name], "__path__", [])):
            _import_tree(f"{name}.{module.name}")


def _warm_up() -> None:
    """First uses set up buffers and caches, which every worker would otherwise pay for."""
    matrix = np.random.default_rng(0).normal(size=(3, 3))
    np.linalg.lstsq(np.linalg.inv(matrix @ matrix.T), matrix.std(axis=0), rcond=None)
    str(matrix)
