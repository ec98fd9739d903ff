"""The libraries that students may import: which are missing, and loading them before any student's code."""

import contextlib
import importlib
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Iterable

import numpy as np

from ..aliases import Message
from . import compatibility, memos
from .forbidden import Shortcuts
from .inert import disable_pandas_output

# What most submissions import, or numpy imports on first use.
COMMON = "bz2 copy dataclasses gzip lzma numpy.ma numpy.polynomial numpy.random numpy.typing".split()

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


def load_ahead(names: list[str]) -> None:
    """While the lab is not yet known. A failure is met again, and dealt with, when the module is wanted."""
    for name in (*COMMON, *names):
        _try_import(name)
    # First uses set up buffers and caches, which every worker would otherwise pay for.
    matrix = np.random.default_rng(0).normal(size=(3, 3))
    np.linalg.lstsq(np.linalg.inv(matrix @ matrix.T), matrix.std(axis=0), rcond=None)
    str(matrix)


class Libraries:
    def __init__(self, rules: Message) -> None:
        self.allowed: list[str] = rules["allowedImports"]
        self.inert = frozenset(rules["inert"])
        #: The inert libraries that are real after all, as they are for a whole program that draws.
        self.drawing = frozenset(rules["drawing"])
        self.standard = _standard_names()
        self.shortcuts = Shortcuts(rules["forbidden"])
        self._runs_whole = bool(self.drawing)
        wanted = [name for name in self.allowed if name not in self.standard]
        self._specs = {name: importlib.util.find_spec(name) for name in wanted}
        self.missing = [name for name, spec in self._specs.items() if spec is None]
        self._drawing_files: list[str] = []
        self._tried: set[str] = set()
        self._in_full = False
        compatibility.install(rules["forbidden"])
        self.adapt()
        if self._runs_whole:
            from ..programs import drawing

            self.preload(["matplotlib"])
            if "matplotlib" not in self.missing:
                self._drawing_files = drawing.set_up()

    def stop_drawing(self) -> None:
        self.drawing = frozenset()
        self.adapt()

    def locations(self) -> list[str]:
        specs = [spec for spec in self._specs.values() if spec]
        paths = [path for spec in specs for path in spec.submodule_search_locations or [spec.origin or ""]]
        return [*filter(None, paths), *self._drawing_files]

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
            _warm_up_sklearn()

    def load_ahead_in_full(self) -> None:
        """For workers that cannot open files: all of the standard library, and all of each library used."""
        self._in_full = True
        for name in sorted({*self.standard, "numpy"}):
            _import_tree(name)
        self.adapt()

    def adapt(self) -> None:
        """Applies the lab's rules to whatever has been loaded since the last time."""
        if "sklearn.base" in sys.modules:
            memos.install()
        self.shortcuts.guard_loaded()
        if self._runs_whole:
            from ..leaks import watching

            watching.watch_loaded()
        if not self.drawing:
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


def _warm_up_sklearn() -> None:
    """A first fit imports much and searches the installed packages, which every worker would repeat."""
    table: object = np.array([[0.0], [1.0]])
    with contextlib.suppress(Exception):
        scaler = sys.modules["sklearn.preprocessing"].StandardScaler()
        scaler.fit_transform(table)
        if "sklearn.linear_model" in sys.modules:
            sys.modules["sklearn.linear_model"].Ridge().fit(table, [0, 1]).score(table, [0, 1])
        frame = sys.modules["pandas"].DataFrame(table, columns=["x"])
        scaler.fit_transform(frame)
        str(frame.describe())
