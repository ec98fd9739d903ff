"""The tables that scikit-learn is handed, cut down to what tells their rows apart."""

from __future__ import annotations

import base64
import hashlib
import zlib
from typing import Any

import numpy as np

from ..aliases import Message

COLUMNS = 16
#: A sparse table wider than this is of words, and its columns tell nothing.
WIDEST = 2000
KEPT_BYTES = 80 << 20
SENT_PRINT_BYTES = 3 << 20
SENT_COLUMN_BYTES = 6 << 20
#: What a missing cell adds to its row's print.
MISSING = 0.577


class Sketch:
    """A row's print does not depend on the order of the columns, or on columns in which it has a zero."""

    def __init__(self, table: Any) -> None:
        if hasattr(table, "tocsr"):
            weighed = table.tocsr().astype(float)
            narrow = weighed[:, :COLUMNS].toarray() if weighed.shape[1] <= WIDEST else np.empty((0, 0))
            weighed.data = _weights(weighed.data)
            self.prints, cells = np.asarray(weighed.sum(axis=1)).ravel(), narrow
        else:
            # In another layout, the same row would add up in another order.
            cells = np.ascontiguousarray(_numbers(table))
            self.prints = _weights(cells).sum(axis=1)
        telling = np.flatnonzero(((cells != 0) & (cells != 1)).any(axis=0))
        self.columns = np.ascontiguousarray((cells[:, telling] if len(telling) else cells)[:, :COLUMNS].T)
        index = getattr(table, "index", None)
        self.labels = np.asarray(index) if getattr(index, "dtype", None) in (np.int64, np.int32) else None
        self.digest = digest(self.prints)
        self.is_output = False


class Sketches:
    """Each table is kept once, under its digest. The last to be used come last."""

    def __init__(self) -> None:
        self._all: dict[str, Sketch] = {}
        self._bytes = 0

    def add(self, table: Any, *, is_output: bool = False) -> str:
        sketch = Sketch(table)
        known = self._all.pop(sketch.digest, None)
        self._bytes += sketch.columns.nbytes - (known.columns.nbytes if known else 0)
        if known and sketch.labels is None:
            sketch.labels = known.labels
        sketch.is_output = known.is_output if known else is_output
        self._all[sketch.digest] = sketch
        for oldest in self._all.values():
            if self._bytes <= KEPT_BYTES:
                break
            self._bytes -= oldest.columns.nbytes
            oldest.columns = np.empty((0, 0))
        return sketch.digest

    def describe(self) -> Message:
        """Within a budget. A transformer's output is known by its input, so its columns go last."""
        latest = list(self._all.values())[::-1]
        described: Message = {sketch.digest: {"rows": len(sketch.prints), "columns": []} for sketch in latest}
        room = SENT_PRINT_BYTES
        for sketch in latest:
            if (room := room - sketch.prints.nbytes) >= 0:
                described[sketch.digest]["prints"] = _encoded(sketch.prints)
        room = SENT_COLUMN_BYTES
        for sketch in [*latest[:4], *sorted(latest[4:], key=lambda sketch: sketch.is_output)]:
            if sketch.columns.nbytes <= room:
                room -= sketch.columns.nbytes
                described[sketch.digest]["columns"] = [_encoded(column) for column in sketch.columns]
                if sketch.labels is not None:
                    described[sketch.digest]["labels"] = _encoded(sketch.labels)
        return described


def digest(values: Any) -> str:
    return hashlib.blake2s(np.ascontiguousarray(values).tobytes(), digest_size=8).hexdigest()


def numbers_of(values: Any) -> Any:
    return _numbers(values).ravel()


def _weights(cells: Any) -> Any:
    return np.where(np.isfinite(cells), np.arcsinh(cells), MISSING)


def _encoded(values: Any) -> str:
    return base64.b64encode(values.astype("<f8").tobytes()).decode()


def _numbers(table: Any) -> Any:
    """A text becomes its CRC-32, as it does in the parent."""
    is_frame = hasattr(table, "columns") and hasattr(table, "to_numpy")
    cells = table.to_numpy() if is_frame else np.asarray(table)
    cells = cells.reshape(len(cells), -1)
    if cells.dtype.kind in "biuf":
        return cells.astype(float)
    return np.column_stack([_column(column) for column in cells.T])


def _column(cells: Any) -> Any:
    try:
        return cells.astype(float)
    except (TypeError, ValueError):
        return np.array([_cell(cell) for cell in cells.tolist()])


def _cell(cell: Any) -> float:
    if isinstance(cell, (int, float)):
        return float(cell)
    text = str(cell)
    return np.nan if text in ("None", "<NA>", "NaT") else float(zlib.crc32(text.encode(errors="replace")))
