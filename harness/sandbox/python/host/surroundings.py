"""What a script expects around it: its folder, a clock and a notebook's built-in names."""

from __future__ import annotations

import builtins
import io
import os
import posixpath
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from .channel import Message
from .entropy import fix_entropy
from .frames import ROOT, current_location
from .plotting import Inert

_open, _mkdir = builtins.open, os.mkdir
# Given a name, these go back to the file that they have just written.
NUMPY_WRITERS = ("savetxt", "savez", "savez_compressed")
COLAB_FOLDER = "/content/"
DISCARDING_DESCRIPTOR = 1


class Surroundings:
    def __init__(self, code: Message, note: Callable[[str, Message | None], None]) -> None:
        self._data: dict[str, str] = {file["path"]: file["text"] for file in code["data"]}
        self._entry: str = code["entries"][0]
        self._note = note

    def install(self) -> None:
        fix_entropy()
        sys.argv = [self._entry]
        sys.dont_write_bytecode = True
        sys.breakpointhook = Inert()
        vars(builtins).update(open=self._open, display=Inert(), get_ipython=Inert())
        vars(io)["open"] = self._open
        vars(os).update(mkdir=self._mkdir, getcwd=lambda: os.path.dirname(ROOT + self._entry))
        vars(np).update({name: self._discarding(vars(np)[name]) for name in NUMPY_WRITERS})
        vars(time)["sleep"] = self._sleep

    def _sleep(self, seconds: float) -> None:
        self._note("Sleeping was passed over.", current_location())

    def _mkdir(self, path: Any, *args: Any, **kwargs: Any) -> None:
        if self._path_in_submission(path) is None:
            _mkdir(path, *args, **kwargs)

    def _discarding(self, writer: Callable[..., None]) -> Callable[..., None]:
        def write(*args: Any, **kwargs: Any) -> None:
            file = args[0] if args else kwargs.get("fname", kwargs.get("file"))
            if self._path_in_submission(file) is None:
                writer(*args, **kwargs)
            else:
                self._open(file, "w").close()

        return write

    def _open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """The submission's data files are read from memory, and what is written beside them is dropped."""
        path = self._path_in_submission(file)
        if not set(mode).isdisjoint("wax") and (path is not None or file == os.devnull):
            self._note(f"Writing to {path or file} was passed over.", current_location())
            return _open(os.dup(DISCARDING_DESCRIPTOR), mode, *args, **kwargs)
        if path is None:
            return _open(file, mode, *args, **kwargs)
        if path not in self._data:
            raise FileNotFoundError(f"{path} is not available while the code is graded")
        return io.BytesIO(self._data[path].encode()) if "b" in mode else io.StringIO(self._data[path])

    def _path_in_submission(self, file: object) -> str | None:
        if not isinstance(file, (str, os.PathLike)):
            return None
        path = os.fsdecode(file) + os.sep
        folder = "" if path.startswith(ROOT) else posixpath.dirname(self._entry)
        path = path.removeprefix(ROOT).removeprefix(COLAB_FOLDER)
        if os.path.isabs(path):
            return None
        path = posixpath.normpath(posixpath.join(folder, path.replace(os.sep, "/")))
        return None if path.split("/")[0] == ".." else path
