"""Carries the start of what a program prints, and makes the rest nearly free."""

from __future__ import annotations

import builtins
import contextlib
import io
import sys
from typing import Any

from ..channel import Channel

_print = builtins.print
#: numpy's own way to format an array, by the name of its module, while it is replaced.
_formatters: dict[str, object] = {}


class Printer(io.RawIOBase):
    def __init__(self, channel: Channel, budget: int) -> None:
        self._channel = channel
        self._budget = budget
        self._stream = io.TextIOWrapper(self, "utf-8", "replace", newline="\n", line_buffering=True)

    @property
    def name(self) -> str:
        return "<stdout>"

    def install(self) -> None:
        vars(sys).update(dict.fromkeys(("stdout", "stderr", "__stdout__", "__stderr__"), self._stream))
        vars(builtins)["print"] = self._print
        if self._budget <= 0:
            _stop_formatting_arrays()

    def allow(self, budget: int) -> None:
        self._budget = budget
        for name, formatter in _formatters.items():
            vars(sys.modules[name])["_array2string"] = formatter

    def send_unfinished_line(self) -> None:
        # The student may have detached the stream, to wrap it in another.
        with contextlib.suppress(ValueError):
            self._stream.flush()

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        if self._budget > 0 or (file or sys.stdout) is not self._stream:
            _print(*values, file=file, **options)

    def write(self, data: Any) -> int:
        if self._budget > 0:
            text = bytes(data[: 4 * self._budget]).decode(errors="replace")[: self._budget]
            self._budget -= len(text)
            self._channel.send({"type": "printed", "text": text})
            if self._budget <= 0:
                _stop_formatting_arrays()
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open, whoever closes it."""


def _stop_formatting_arrays() -> None:
    """`print(f"{w}")` formats the array before `print` can decline, at the cost of many training steps.

    Different arrays still give different text, for code that uses it as a key.
    """

    def digest(array: Any, *_: object, **__: object) -> str:
        return f"[{array.shape} {hash(array.tobytes())}]"

    for name in ("numpy._core.arrayprint", "numpy.core.arrayprint"):
        if name in sys.modules:
            _formatters.setdefault(name, vars(sys.modules[name]).get("_array2string"))
            vars(sys.modules[name])["_array2string"] = digest
