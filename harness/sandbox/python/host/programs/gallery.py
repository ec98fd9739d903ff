"""Sends each figure to the parent when the program shows it, saves it or is about to lose it."""

from __future__ import annotations

import base64
import contextlib
import functools
import os
import time
import weakref
from collections.abc import Callable
from typing import Any

from ..aliases import Message
from ..channel import Channel
from ..frames import current_location
from . import pictures
from .drawing import forgiving
from .plot_numbers import PlotNumbers

FIGURES = 100
FIGURE_POINTS = 60_000
ALL_POINTS = 160_000
PICTURE_POINTS = 200_000
PICTURE_BYTES = 1 << 20
ALL_PICTURE_BYTES = 4 << 20


class Seen:
    def __init__(self, location: Message | None) -> None:
        self.location = location
        self.fingerprints: set[int] = set()
        self.png: bytes | None = None


class Gallery:
    def __init__(self, channel: Channel, drawing_seconds: float) -> None:
        self._channel = channel
        self._seconds_left = drawing_seconds
        self._figures_left = FIGURES
        self._points_left = ALL_POINTS
        self._bytes_left = ALL_PICTURE_BYTES
        self._figures: weakref.WeakKeyDictionary[Any, Seen] = weakref.WeakKeyDictionary()
        self._is_whole = True

    def install(self) -> None:
        from matplotlib import pyplot
        from matplotlib._pylab_helpers import Gcf
        from matplotlib.axes import Axes
        from matplotlib.backend_bases import FigureManagerBase
        from matplotlib.figure import Figure

        self._pyplot, self._open_figures = pyplot, Gcf
        _before(Figure, "__init__", lambda figure: self._figures.setdefault(figure, Seen(current_location())))
        _before(Figure, "clear", self.keep)
        _before(Axes, "clear", self._before_clearing)
        _before(FigureManagerBase, "destroy", lambda manager: self.keep(manager.canvas.figure))
        methods = {
            "savefig": lambda figure, fname, **_: self._save(figure, fname),
            "show": lambda figure, *_, **__: self.keep(figure),
            "tight_layout": self._arranging(forgiving(Figure.tight_layout)),
        }
        for name, method in methods.items():
            setattr(Figure, name, method)
        vars(pyplot).update(show=self._show, savefig=lambda fname, **_: self._save(pyplot.gcf(), fname))

    def close_all(self) -> None:
        """As Jupyter does after each cell, and a person does to let a script go on."""
        for manager in sorted(self._open_figures.get_all_fig_managers(), key=lambda manager: manager.num):
            self._pyplot.close(manager.canvas.figure)

    def finish(self) -> None:
        for figure in list(self._figures):
            self.keep(figure)

    def keep(self, figure: Any) -> None:
        """Unless it is no figure, or holds nothing new. A figure that cannot be read stops nothing."""
        seen = next((seen for known, seen in self._figures.items() if known is figure), None)
        if seen is None or not (self._figures_left or self._is_whole):
            return
        with contextlib.suppress(Exception):
            numbers = PlotNumbers(figure)
            fingerprints = numbers.fingerprints()
            if fingerprints <= seen.fingerprints:
                return
            seen.fingerprints = fingerprints
            if self._is_whole and not (self._figures_left and numbers.is_whole):
                self._is_whole = False
                self._channel.send({"type": "plotsLeftOut"})
            if self._figures_left:
                self._figures_left -= 1
                self._send(figure, numbers, seen)

    def _send(self, figure: Any, numbers: PlotNumbers, seen: Seen) -> None:
        # No figure may take so much that later ones get nothing.
        plot, kept = numbers.describe(min(FIGURE_POINTS, self._points_left // 3))
        self._points_left -= kept
        self._channel.send(
            {"type": "plot", "plot": {**plot, "location": seen.location} if seen.location else plot}
        )
        if self._seconds_left <= 0 or numbers.points > PICTURE_POINTS:
            return
        start = time.process_time()
        try:
            seen.png, boxes = pictures.draw(figure)
        finally:
            seconds = time.process_time() - start
            self._seconds_left -= seconds
        if len(seen.png) <= min(PICTURE_BYTES, self._bytes_left):
            self._bytes_left -= len(seen.png)
            png = base64.b64encode(seen.png).decode()
            self._channel.send({"type": "picture", "png": png, "boxes": boxes, "seconds": seconds})

    def _before_clearing(self, axes: Any) -> None:
        # New axes clear themselves too.
        if getattr(axes, "_children", None):
            self.keep(axes.figure)

    def _show(self, *_: object, block: bool | None = None) -> None:
        if block or (block is None and not self._pyplot.isinteractive()):
            self.close_all()

    def _save(self, figure: Any, file: Any) -> None:
        """Whatever size and format were asked for, the file gets the picture that is kept."""
        self.keep(figure)
        png = getattr(self._figures.get(figure), "png", None) or pictures.blank()
        if isinstance(file, (str, os.PathLike)):
            with open(file if os.path.splitext(file)[1] else f"{file}.png", "wb") as opened:
                opened.write(png)
        elif hasattr(file, "write"):
            forgiving(file.write)(png)

    def _arranging(self, arrange: Callable[..., None]) -> Callable[..., None]:
        """Arranging costs as much as drawing, and only a picture shows it."""
        return lambda *args, **kwargs: arrange(*args, **kwargs) if self._seconds_left > 0 else None


def _before(owner: type, name: str, notice: Callable[[Any], object]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def method(self: object, *args: Any, **kwargs: Any) -> Any:
        notice(self)
        return original(self, *args, **kwargs)

    setattr(owner, name, method)
