"""A matplotlib figure's numbers, as a `Plot` of `paper/program-run.ts`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..aliases import Message
from ..values.results import plain_number

SERIES_POINTS = 5000
FIGURE_SERIES = 2000
FIGURE_AXES = 200
LABEL_CHARACTERS = 200

_KINDS = ("lines", "points", "horizontals", "verticals", "bars")

#: One of `_KINDS`, a label, and points as rows of x and y.
Drawn = tuple[str, str, Any]


def axes_of(figure: Any) -> list[Any]:
    return [each for axes in figure.axes for each in (axes, *axes.child_axes)][:FIGURE_AXES]


class PlotNumbers:
    def __init__(self, figure: Any) -> None:
        self._figure = figure
        self._axes = axes_of(figure)
        self._drawn = [list(_drawn_on(axes)) if axes.name == "rectilinear" else [] for axes in self._axes]
        self._sizes = [len(points) for drawn in self._drawn for _, _, points in drawn]
        self.points = sum(self._sizes)
        self.is_whole = len(self._sizes) <= FIGURE_SERIES

    def fingerprints(self) -> set[int]:
        """One for each axes that holds anything, which changes with what it holds."""
        return {
            hash((index, axes.get_title(), *map(id, held), *(points.tobytes() for _, _, points in drawn)))
            for index, (axes, drawn) in enumerate(zip(self._axes, self._drawn))
            if (
                held := [
                    *axes.lines,
                    *axes.collections,
                    *axes.patches,
                    *axes.images,
                    *axes.texts,
                    *axes.tables,
                ]
            )
        }

    def describe(self, budget: int) -> tuple[Message, int]:
        """With long series thinned to fit the budget of points. Also says how many were kept."""
        longest, sizes = SERIES_POINTS, self._sizes[:FIGURE_SERIES]
        while (kept := sum(min(size, longest) for size in sizes)) > budget and longest > 2:
            longest = max(longest // 2, 2)
        places = [tuple(axes.get_position(original=True).bounds) for axes in self._axes]
        described, room = [], FIGURE_SERIES
        for axes, drawn, place in zip(self._axes, self._drawn, places):
            held: Message = {kind: [] for kind in _KINDS}
            for kind, label, points in drawn[:room]:
                held[kind].append({"label": _text(label), **_positions(kind, points, longest)})
            room = max(room - len(drawn), 0)
            title = next(filter(None, map(axes.get_title, ("center", "left", "right"))), "")
            x, y = _axis(axes.xaxis, axes.get_xlim()), _axis(axes.yaxis, axes.get_ylim())
            described.append({"title": _text(title), "panel": places.index(place), "x": x, "y": y, **held})
        heading = self._figure._suptitle
        return {"title": _text(heading.get_text() if heading else ""), "axes": described}, kept


def _drawn_on(axes: Any) -> Iterator[Drawn]:
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.container import BarContainer, ErrorbarContainer
    from matplotlib.lines import Line2D

    artists = [
        each for each in axes.get_children() if isinstance(each, (Line2D, LineCollection, PathCollection))
    ]
    labels = _labels(axes, artists)
    for container in axes.containers:
        label = _label(container)
        if isinstance(container, ErrorbarContainer):
            line, caps, whiskers = container.lines
            labels[line] = label
            artists = [artist for artist in artists if artist not in (*caps, *whiskers)]
        elif isinstance(container, BarContainer):
            flat = getattr(container, "orientation", None) == "horizontal"
            boxes = ((bar.get_x(), bar.get_y(), bar.get_width(), bar.get_height()) for bar in container)
            yield "bars", label, _floats([(w, y + h / 2) if flat else (x + w / 2, h) for x, y, w, h in boxes])
    for artist in (artist for artist in artists if artist.get_visible()):
        if isinstance(artist, PathCollection):
            yield "points", labels[artist], _floats(artist.get_offsets())
        elif isinstance(artist, LineCollection):
            for points in map(_floats, artist.get_segments()):
                is_level = points[0] == points[1] if len(points) == 2 else (False, False)
                kind = "horizontals" if is_level[1] else "verticals" if is_level[0] else "lines"
                yield kind, labels[artist], points
        elif (height := _height_of_level_axline(artist)) is not None:
            yield "horizontals", labels[artist], _floats([(0, height)])
        elif (line_kind := _kind_of_line(artist, axes)) and len(points := _floats(artist.get_xydata())):
            yield line_kind, labels[artist], points


def _height_of_level_axline(line: Any) -> float | None:
    """`axline` keeps its points to itself, and draws through a transform of its own."""
    first, second = getattr(line, "_xy1", None), getattr(line, "_xy2", None)
    if first is None:
        return None
    is_level = line._slope == 0 if second is None else first[1] == second[1]
    return float(first[1]) if is_level else None


def _kind_of_line(line: Any, axes: Any) -> str | None:
    transform = line.get_transform()
    if transform is axes.get_yaxis_transform():
        return "horizontals"
    if transform is axes.get_xaxis_transform():
        return "verticals"
    if transform is not axes.transData:
        return None
    return "points" if line.get_linestyle() == "None" or line.get_linewidth() == 0 else "lines"


def _labels(axes: Any, artists: list[Any]) -> dict[Any, str]:
    labels = {artist: _label(artist) for artist in artists}
    legend = axes.get_legend()
    # As in `legend(["train", "validation"])`.
    if legend and not any(labels.values()) and len(legend.get_texts()) == len(artists):
        labels.update(zip(artists, (text.get_text() for text in legend.get_texts())))
    return labels


def _label(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def _floats(points: Any) -> Any:
    return np.ma.filled(np.ma.asarray(points, dtype=float), np.nan).reshape(-1, 2)


def _positions(kind: str, points: Any, longest: int) -> Message:
    if kind in ("horizontals", "verticals"):
        return {"at": _numbers(points[0])[kind == "horizontals"]}
    thinned = {"thinnedFrom": len(points)} if len(points) > longest else {}
    if thinned:
        points = points[np.linspace(0, len(points) - 1, longest).round().astype(int)]
    return {"x": _numbers(points[:, 0]), "y": _numbers(points[:, 1]), **thinned}


def _axis(axis: Any, limits: tuple[float, float]) -> Message:
    described = {"label": _text(axis.get_label_text()), "scale": axis.get_scale(), "limits": _numbers(limits)}
    names = list(getattr(axis.units, "_mapping", ()))[:LABEL_CHARACTERS]
    return {**described, "categories": [_text(name) for name in names]} if names else described


def _numbers(values: Any) -> list[Any]:
    array = np.asarray(values, dtype=float)
    numbers: list[Any] = array.tolist()
    for index in np.flatnonzero(~np.isfinite(array)):
        numbers[index] = plain_number(numbers[index])
    return numbers


def _text(text: object) -> str:
    return str(text)[:LABEL_CHARACTERS]
