"""Libraries for plots, notebooks and progress bars, which do nothing here, installed or not."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..frames import unpacking_count
from ..values.decoy import read
from ..values.operators import ARITHMETIC, INDEXING, is_special

STAR_NAMES = """
    annotate axes axhline axhspan axis axvline axvspan bar barh boxplot cla clf close cm colorbar contour
    contourf draw errorbar figtext figure fill_between gca gcf grid hist hlines imshow ioff ion legend loglog
    matshow minorticks_on pause pcolormesh plot plt pyplot rc rcParams savefig scatter semilogx semilogy setp
    show stem style subplot subplots subplots_adjust suptitle text tick_params tight_layout title twinx vlines
    xlabel xlim xscale xticks ylabel ylim yscale yticks Axes3D HTML Image Latex Markdown Math clear_output
    display AutoMinorLocator FormatStrFormatter FuncFormatter LogLocator MaxNLocator MultipleLocator
    PercentFormatter ScalarFormatter ListedColormap LogNorm Normalize Circle Line2D Patch Rectangle
""".split()


class Inert:
    """Takes any use and gives back more of itself."""

    __all__ = STAR_NAMES
    # Makes `array + inert` come here.
    __array_ufunc__ = None

    # Long enough that zipping colours or axes with real work does not cut the work short.
    def __init__(self, length: int = 64) -> None:
        self._length = length

    def __getattr__(self, name: str) -> object:
        if is_special(name) and name != "__version__":
            raise AttributeError(name)
        if name.removeprefix("get_") in ("xlim", "ylim"):
            # Students compute with these.
            return lambda *_, **__: (0.0, 1.0)
        return _axes if name == "subplots" else Inert()

    def __call__(self, *args: object, **kwargs: object) -> object:
        # To plot the test set is to look at it.
        read([*args, *kwargs.values()])
        first = args[0] if args else None
        # One bar, or one colour, for each value.
        if isinstance(first, (list, tuple, range)) or (isinstance(first, np.ndarray) and first.ndim):
            return Inert(len(first))
        return Inert()

    def __iter__(self) -> Iterator[Inert]:
        return iter([Inert()] * (unpacking_count(sys._getframe(1)) or self._length))

    def __len__(self) -> int:
        return self._length

    def __array__(self, dtype: object = None, copy: object = None) -> object:
        """One element, or numpy would descend for ever into what looks like nested sequences."""
        return np.array(1.0) if dtype not in (None, object) else _filled(())

    def __exit__(self, *_: object) -> None:
        return None

    def __mro_entries__(self, _: object) -> tuple[()]:
        return ()

    def __float__(self) -> float:
        return 1.0

    def __int__(self) -> int:
        return 1

    def __format__(self, _: str) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return "<plot>"


for _name in (*ARITHMETIC, *INDEXING, "__enter__", "__next__"):
    setattr(Inert, _name, lambda *_: Inert())


def _filled(shape: tuple[int, ...]) -> Any:
    array = np.empty(shape, dtype=object)
    for index in np.ndindex(shape):
        array[index] = Inert()
    return array


def _axes(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: object) -> object:
    axes = _filled((nrows, ncols))
    return axes.squeeze()[()] if squeeze else axes


class InertModule(Inert):
    """A module's `subplots` gives a figure too, where a figure's gives only the axes."""

    def __getattr__(self, name: str) -> object:
        if name == "subplots":
            return lambda *args, **kwargs: (Inert(), _axes(*args, **kwargs))
        return self if name in ("pyplot", "pylab", "plt") else super().__getattr__(name)


class Bar(Inert):
    """tqdm's loop runs as it would."""

    def __init__(self, iterable: Iterable[Any] = (), *_: object, **__: object) -> None:
        self._iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    def __len__(self) -> int:
        return len(self._iterable)  # type: ignore[arg-type]

    def __enter__(self) -> Bar:
        return self

    @staticmethod
    def write(text: object, *_: object, **__: object) -> None:
        print(text)


class ProgressModule(Inert):
    """Serves as `tqdm` and as each of its front ends."""

    __all__ = ["tqdm", "trange"]  # noqa: RUF012
    tqdm = tqdm_notebook = Bar

    def trange(self, *bounds: int, **_: object) -> Bar:
        return Bar(range(*bounds))

    def __getattr__(self, name: str) -> object:
        return self if name in ("auto", "autonotebook", "notebook", "std") else super().__getattr__(name)


def inert_module(name: str) -> Inert:
    if name.partition(".")[0] == "tqdm":
        return ProgressModule()
    module = InertModule()
    if name.endswith("pylab"):
        # pylab also hands out numpy, apart from the names that would hide Python's own.
        sources = (np, np.linalg, np.random)
        names = {key: getattr(source, key) for source in sources for key in source.__all__}
        hiding = ("abs", "bool", "bytes", "max", "min", "pow", "round")
        numerical = {key: value for key, value in names.items() if key not in hiding and key[0] != "_"}
        vars(module).update(numerical, np=np, __all__=[*STAR_NAMES, *numerical, "np"])
    return module


def disable_pandas_output() -> None:
    """Plots and formatted tables need further libraries, and a file's folder was never really made."""
    pandas = sys.modules.get("pandas")
    if pandas:
        for table in (pandas.DataFrame, pandas.Series):
            table.plot = table.hist = table.boxplot = table.style = table.to_excel = Inert()
            table.to_markdown = table.to_latex = lambda self, *_, **__: self.to_string()
        vars(pandas.io.common)["check_parent_directory"] = lambda _: None
