"""Notes what the variables of some functions hold after each of their lines, in one call."""

from __future__ import annotations

import contextlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..aliases import Message
from ..frames import location_of
from ..values.results import to_plain
from ..values.shapes import UNKNOWN

# As in `limits.ts`.
SIGHTINGS = 200
SIGHTINGS_OF_A_LINE = 6
SIGHTING_CHARACTERS = 8000

MOST_LINES = 5000
MOST_ENTRIES = 400
DATA = (int, float, list, tuple, dict, np.ndarray, np.generic)


def _snapshot(frame: FrameType) -> dict[str, str]:
    """Only plain data is read, so that no generator is used up."""
    held = {}
    for name, value in frame.f_locals.items():
        with contextlib.suppress(Exception):
            size = len(value) if isinstance(value, (list, tuple, dict)) else getattr(value, "size", 1)
            if isinstance(value, DATA) and size <= MOST_ENTRIES:
                # A short dict or list may hold large arrays, which would be too long to report.
                held[name] = json.dumps(to_plain(value, UNKNOWN, SIGHTING_CHARACTERS // 2))
    return held


class _Watcher:
    def __init__(self, seen: list[Message], runs: Counter[object]) -> None:
        self._seen = seen
        #: Of each line, and under None of all lines, in all the calls that are watched.
        self._runs = runs
        self._line = 0
        #: The variables before the line that is running, if that line is watched.
        self._before: dict[str, str] | None = None

    def __call__(self, frame: FrameType, event: str, _arg: object) -> Any:
        self._runs[None] += 1
        if self._runs[None] > MOST_LINES or len(self._seen) >= SIGHTINGS:
            sys.settrace(None)
        # A comprehension comes back to its line for each item.
        elif event != "line" or frame.f_lineno != self._line:
            now = None if self._before is None else self._note_changes(frame, self._before)
            self._line = frame.f_lineno
            self._runs[frame.f_code, self._line] += 1
            is_watched = self._runs[frame.f_code, self._line] <= SIGHTINGS_OF_A_LINE
            self._before = (now or _snapshot(frame)) if is_watched else None
        return self

    def _note_changes(self, frame: FrameType, before: dict[str, str]) -> dict[str, str]:
        now = _snapshot(frame)
        location = location_of(frame.f_code.co_filename, self._line)
        for name, text in now.items():
            if text != before.get(name) and len(text) <= SIGHTING_CHARACTERS:
                self._seen.append({"location": location, "name": name, "value": json.loads(text)})
        return now


@contextlib.contextmanager
def watching_variables(codes: list[CodeType], seen: list[Message]) -> Iterator[None]:
    earlier = sys.gettrace()
    runs: Counter[object] = Counter()
    sys.settrace(lambda frame, _event, _arg: _Watcher(seen, runs) if frame.f_code in codes else None)
    try:
        yield
    finally:
        sys.settrace(earlier)
