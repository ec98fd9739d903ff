"""Points Python's ways to a file at the `Disk`. Confinement does not rest on any of this."""

from __future__ import annotations

import builtins
import errno
import functools
import genericpath
import io
import os
import posixpath
import re
import stat
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..aliases import Function
from .disk import DISCARDING_DESCRIPTOR, HOME, Disk

_open, _fromfile = builtins.open, np.fromfile
# These keep their own reference to a function, taken when they were imported.
EARLY_OPENERS = {"bz2": "_builtin_open", "tarfile": "bltn_open", "tokenize": "_builtin_open"}
PATHLIB_HOLDERS = (("pathlib", "_NormalAccessor"), ("glob", "_StringGlobber"))


class Contents(io.BytesIO):
    """Like a real file, it has a name."""


class Entry:
    """As `os.scandir` gives."""

    def __init__(self, folder: str, name: str) -> None:
        self.name = name
        self.path = os.path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **_: object) -> os.stat_result:
        return os.stat(self.path)

    def is_dir(self, **_: object) -> bool:
        return os.path.isdir(self.path)

    def is_file(self, **_: object) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class Entries(Iterator[Entry]):
    def __init__(self, folder: str, names: list[str]) -> None:
        self._entries = (Entry(folder, name) for name in names)

    def __next__(self) -> Entry:
        return next(self._entries)

    def __enter__(self) -> Entries:
        return self

    def close(self, *_: object) -> None:
        self._entries.close()

    __exit__ = close


class FileCalls:
    def __init__(self, disk: Disk, on_write: Callable[[str], None]) -> None:
        self._disk = disk
        self._on_write = on_write

    def install(self) -> None:
        own: dict[str, Function] = {
            **dict.fromkeys(("stat", "lstat"), self._stat),
            **dict.fromkeys(("remove", "unlink", "rmdir"), self._remove),
            **dict.fromkeys(("rename", "replace"), self._rename),
            **dict.fromkeys(("chmod", "utime"), self._touch),
            "access": lambda path, *_: NotImplemented if self._stat(path) is NotImplemented else True,
            "listdir": lambda path, *_: self._listing(path, lambda names: names),
            "scandir": lambda path, file: self._listing(
                path, lambda names: Entries(os.fsdecode(file), names)
            ),
            "mkdir": self._mkdir,
            "chdir": self._chdir,
        }
        calls = {name: self._diverted(vars(os)[name], call) for name, call in own.items()}
        calls["getcwd"] = self._working_folder
        for module, name in PATHLIB_HOLDERS:
            holder = getattr(sys.modules.get(module), name, object)
            for call, function in {**calls, "open": self._open}.items():
                if vars(holder).get(call) is (_open if call == "open" else vars(os)[call]):
                    setattr(holder, call, staticmethod(function))
            if "expanduser" in vars(holder):
                setattr(holder, "expanduser", staticmethod(_expand_user))  # noqa: B010
        vars(os).update(calls)
        if os.name == "nt":
            # There these ask the system directly.
            asking = ("exists", "lexists", "isdir", "isfile")
            vars(os.path).update({name: vars(genericpath).get(name, genericpath.exists) for name in asking})
            vars(os.path)["abspath"] = lambda path: os.path.normpath(
                os.path.join(os.getcwd(), os.fsdecode(path))
            )
        vars(os.path)["expanduser"] = _expand_user
        vars(builtins)["open"] = vars(io)["open"] = self._open
        for module, name in EARLY_OPENERS.items():
            if module in sys.modules:
                vars(sys.modules[module])[name] = self._open
        openers = vars(np.lib)["_datasource"]._file_openers
        openers._load()
        openers._file_openers[None] = self._open
        vars(np)["fromfile"] = self._fromfile

    def _working_folder(self) -> str:
        folder = self._disk.working_folder
        return os.path.normpath(re.sub(r"^/(?=.:)", "", folder)) if os.name == "nt" else folder

    def _diverted(self, real: Function, own: Function) -> Function:
        """`own` takes the located path and the arguments. It answers `NotImplemented` for the real disk."""

        @functools.wraps(real)
        def call(path: Any = ".", *args: Any, **kwargs: Any) -> Any:
            located = self._disk.locate(path)
            answer = NotImplemented if located is None else own(located, path, *args)
            if answer is not NotImplemented:
                return answer
            if located is not None and self._disk.is_private(located):
                if real.__name__ == "access":
                    return False
                raise _not_found(path)
            return real(path, *args, **kwargs)

        return call

    def _open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        disk, writes = self._disk, not set(mode).isdisjoint("wax+")
        path = disk.locate(file)
        stream: Any
        if path is not None and writes and disk.may_write(path):
            self._on_write(os.fsdecode(file))
            stream = disk.open_to_write(path, keeps=set(mode).isdisjoint("wx"), appends="a" in mode)
        elif path is not None and not writes and disk.size_of(path) is not None:
            stream = Contents(disk.read(path))
        elif path is not None and disk.is_private(path):
            raise _not_found(file)
        else:
            real = os.dup(DISCARDING_DESCRIPTOR) if writes and file == os.devnull else file
            return _open(real, mode, buffering, encoding, errors, newline, *args, **kwargs)
        stream.name, stream.mode = os.fspath(file), mode
        return stream if "b" in mode else io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)

    def _stat(self, path: str, *_: object) -> Any:
        size = self._disk.size_of(path)
        if size is None and not self._disk.is_folder(path):
            return NotImplemented
        mode = stat.S_IFDIR | 0o755 if size is None else stat.S_IFREG | 0o644
        times = {f"st_{kind}time{unit}": 0 for kind in "amc" for unit in ("", "_ns")}
        return os.stat_result((mode, abs(hash(path)), 0, 1, 0, 0, size or 0, 0, 0, 0), times)

    def _listing(self, path: str, wrap: Callable[[list[str]], object]) -> object:
        names = self._disk.names_in(path)
        return NotImplemented if names is None else wrap(names)

    def _mkdir(self, path: str, *_: object) -> Any:
        return self._disk.make_folder(path) if self._disk.may_write(path) else NotImplemented

    def _chdir(self, path: str, *_: object) -> None:
        self._disk.working_folder = path

    def _touch(self, path: str, *_: object) -> Any:
        return NotImplemented if self._stat(path) is NotImplemented else None

    def _remove(self, path: str, *_: object) -> Any:
        return NotImplemented if self._stat(path) is NotImplemented else self._disk.remove(path)

    def _rename(self, path: str, _: object, target: Any) -> Any:
        if self._disk.size_of(path) is None:
            return NotImplemented
        content = self._disk.read(path)
        self._disk.remove(path)
        self._open(target, "wb").write(content)
        return None

    def _fromfile(
        self, file: Any, dtype: Any = float, count: int = -1, sep: str = "", offset: int = 0
    ) -> Any:
        """numpy's own needs a descriptor."""
        stream = file if hasattr(file, "read") else self._open(file, "rb")
        if not isinstance(getattr(stream, "buffer", stream), Contents):
            return _fromfile(stream, dtype, count, sep, offset)
        if sep:
            return np.fromstring(stream.read(), dtype, count, sep=sep)
        stream.seek(offset, os.SEEK_CUR)
        size = np.dtype(dtype).itemsize
        content = stream.read(count * size if count >= 0 else -1)
        return np.frombuffer(content, dtype, len(content) // size).copy()


def _expand_user(path: Any) -> Any:
    path = os.fspath(path)
    return re.sub(r"^~[^/\\]*", HOME, path) if isinstance(path, str) else path


def _not_found(file: Any) -> FileNotFoundError:
    name = posixpath.basename(os.fsdecode(file).replace("\\", "/"))
    return FileNotFoundError(errno.ENOENT, f"{name} is not available while the code is graded")
