"""The real matplotlib, for whole programs, set up so that every machine draws alike and nothing waits."""

from __future__ import annotations

import contextlib
import functools
import logging
import os
from collections.abc import Callable
from typing import Any

from ..aliases import Function
from . import pictures


def set_up() -> list[str]:
    """Done before confinement, since matplotlib may have to build its cache of fonts.

    Gives the files that it needs. Debian keeps those outside the package, and links fonts to the system's.
    """
    logging.getLogger("matplotlib").setLevel(logging.CRITICAL)
    import matplotlib
    from matplotlib import cm, font_manager, pyplot, style, text

    matplotlib.rcdefaults()
    pyplot.switch_backend("agg")
    fonts = font_manager.fontManager
    fonts.ttflist = [font for font in fonts.ttflist if font.fname.startswith(matplotlib.get_data_path())]

    # These need a screen, a person or LaTeX.
    vars(matplotlib)["use"] = _nothing
    vars(pyplot).update(dict.fromkeys(("switch_backend", "pause", "waitforbuttonpress", "ginput"), _nothing))
    text.Text.set_usetex = lambda self, usetex: vars(self).update(_usetex=False)  # type: ignore[method-assign]
    # Looks are not marked, so a style or a colour map under its older name stops nothing.
    vars(style)["use"] = forgiving(style.use)
    vars(cm).setdefault("get_cmap", pyplot.get_cmap)
    _warm_up()
    return [matplotlib.get_data_path(), *(os.path.realpath(font.fname) for font in fonts.ttflist)]


def forgiving(function: Function) -> Callable[..., None]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> None:
        with contextlib.suppress(Exception):
            function(*args, **kwargs)

    return call


def _nothing(*_: object, **__: object) -> None:
    return None


def _warm_up() -> None:
    """The first picture imports a writer and builds the parser of formulas."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1, 1))
    figure.text(0, 0, "$10^{-1}$")
    pictures.draw(figure)
