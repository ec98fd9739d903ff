"""Draws a figure as a small PNG. Pixels, unlike SVG, can hold nothing that a browser would run."""

from __future__ import annotations

import io
from typing import Any

from ..aliases import Message
from .plot_numbers import axes_of

DOTS_PER_INCH = 90
LONGEST_SIDE = 1400
MARGIN = 6


def draw(figure: Any) -> tuple[bytes, list[Message]]:
    """The file, and where each of the axes lies in it."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.transforms import Bbox
    from PIL import Image

    canvas: Any = figure.canvas if isinstance(figure.canvas, FigureCanvasAgg) else FigureCanvasAgg(figure)
    own_dpi = figure.dpi
    figure.dpi = min(DOTS_PER_INCH, LONGEST_SIDE / max(figure.get_size_inches()))
    try:
        canvas.draw()
        renderer = canvas.get_renderer()
        frame, pixels = figure.bbox.frozen(), renderer.buffer_rgba()
        image = Image.frombuffer("RGBA", (pixels.shape[1], pixels.shape[0]), pixels)
        whole = Bbox.union([frame, *(each.get_window_extent(renderer) for each in _captions(figure))])
        # A notebook shows a legend or a title that lies beyond the figure's edge.
        if MARGIN < whole.width + whole.height - frame.width - frame.height < LONGEST_SIDE:
            frame, file = whole.padded(MARGIN), io.BytesIO()
            inches = frame.transformed(figure.dpi_scale_trans.inverted())
            canvas.print_figure(file, format="png", dpi=figure.dpi, bbox_inches=inches)
            image = Image.open(file)
        boxes = [
            {
                "left": round(axes.bbox.xmin - frame.x0, 2),
                "top": round(image.height - (axes.bbox.ymax - frame.y0), 2),
                "width": round(axes.bbox.width, 2),
                "height": round(axes.bbox.height, 2),
            }
            for axes in axes_of(figure)
        ]
    finally:
        figure.dpi = own_dpi
        # The figure may stay open, and its pixels take megabytes.
        vars(canvas).update(renderer=None, _lastKey=None)
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return _png(on_white.convert("RGB")), boxes


def blank() -> bytes:
    from PIL import Image

    return _png(Image.new("RGB", (1, 1), "white"))


def _captions(figure: Any) -> list[Any]:
    around = [
        each for axes in figure.axes for each in (axes.get_legend(), axes.xaxis.label, axes.yaxis.label)
    ]
    captions = (*figure.legends, *figure.texts, *around)
    return [each for each in captions if each and each.get_visible() and getattr(each, "_text", True)]


def _png(image: Any) -> bytes:
    """A palette makes the file a third of the size, and quicker to compress."""
    file, indexed = io.BytesIO(), image.quantize(method=2)
    # The quick method averages the paper with what is nearly white.
    indexed.putpalette([255 if level > 251 else level for level in indexed.getpalette()])
    indexed.save(file, "png")
    return file.getvalue()
