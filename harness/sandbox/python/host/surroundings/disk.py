"""The files that a program sees, all in memory: the lab's, its own, and those that it writes."""

from __future__ import annotations

import errno
import io
import os
import posixpath
import re
import sys
from collections.abc import Callable
from typing import Any

from ..aliases import Message
from ..channel import Channel
from ..frames import ROOT
from .paths import Endings, absolute, children, folders_of, is_within

SCRATCH_BYTES = 64 << 20
SCRATCH_FILES = 10_000
DISCARDING_DESCRIPTOR = 1
HOME = "/home/student"

_stat = os.stat
_SUBMISSION = absolute(ROOT)
_WRITABLE = (_SUBMISSION, "/content", HOME)
_SYSTEM = re.compile(r"/(proc|sys|dev|etc|usr|lib\w*|s?bin|run|var)(/|$)")
_DATA_FOLDER = re.compile(r"data|input", re.IGNORECASE)


class Written:
    """A file of the scratch folder."""

    def __init__(self) -> None:
        self.content = bytearray()
        self.overflowed = False


class ScratchFile(io.RawIOBase):
    """Past the folder's size, writes are dropped, so that only code that reads them back is stopped."""

    def __init__(self, file: Written, *, appends: bool, make_room: Callable[[int], bool]) -> None:
        self._file = file
        self._make_room = make_room
        self._position = len(file.content) if appends else 0

    def write(self, data: Any) -> int:
        content, size = self._file.content, memoryview(data).nbytes
        end = self._position + size
        if self._make_room(max(end - len(content), 0)):
            content.extend(bytes(max(self._position - len(content), 0)))
            content[self._position : end] = bytes(data)
        else:
            self._file.overflowed = True
        self._position = end
        return size

    def readinto(self, buffer: Any) -> int:
        if self._file.overflowed:
            raise OSError(
                errno.ENOSPC, f"The files that the code writes are limited to {SCRATCH_BYTES >> 20} MB"
            )
        target = memoryview(buffer).cast("B")
        part = self._file.content[self._position : self._position + len(target)]
        target[: len(part)] = part
        self._position += len(part)
        return len(part)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, len(self._file.content))[whence], 0)
        return self._position

    def truncate(self, size: int | None = None) -> int:
        cut = self._file.content[self._position if size is None else size :]
        del self._file.content[len(self._file.content) - len(cut) :]
        self._make_room(-len(cut))
        return len(self._file.content)

    def fileno(self) -> int:
        """What compiled code writes to it, as `ndarray.tofile` does, is dropped."""
        return DISCARDING_DESCRIPTOR

    def readable(self) -> bool:
        return True

    writable = seekable = readable


class Disk:
    """Its paths are those of `locate`. What it does not hold is left to the real disk."""

    def __init__(self, request: Message, channel: Channel) -> None:
        code = request["code"]
        self._channel = channel
        self.writes_anywhere = "main" in request
        self._own = {absolute(file["path"], _SUBMISSION): file["text"].encode() for file in code["data"]}
        self._modules = [absolute(file["path"], _SUBMISSION) for file in code["modules"]]
        for path, file in zip(self._modules, code["modules"]):
            # A script may be read, as for `exec`. Only the cells of a notebook are here.
            if path.endswith(".py") and len(file["units"]) == 1:
                self._own.setdefault(path, file["units"][0]["source"].encode(errors="replace"))
        self.given: dict[str, int] = {file["path"]: file["size"] for file in request["given"]}
        self._given_files = Endings(self.given)
        self._given_folders = Endings({folder for path in self.given for folder in folders_of(path)})
        self._fetched: dict[str, bytes] = {}
        self._written: dict[str, Written] = {}
        self._room = SCRATCH_BYTES
        self._made: set[str] = set()
        self._python = [absolute(path) for path in (sys.prefix, sys.base_prefix, *sys.path) if path]
        self.working_folder = posixpath.dirname(absolute(code["entries"][0], _SUBMISSION))
        self._start = self.working_folder
        self._folders = {folder for path in (*self._own, *self._modules) for folder in folders_of(path)}

    def locate(self, file: object) -> str | None:
        """None for a descriptor, and for what belongs to Python or its libraries."""
        if not isinstance(file, (str, bytes, os.PathLike)) or file in ("", os.devnull):
            return None
        path = absolute(os.fsdecode(file), self.working_folder)
        is_pythons = any(is_within(path, folder) for folder in self._python) and _is_real(file)
        return None if is_pythons else path

    def is_private(self, path: str) -> bool:
        """Whether the real disk has no say about it."""
        return path[2:3] == ":" or any(is_within(path, folder) for folder in _WRITABLE)

    def may_write(self, path: str) -> bool:
        return self.writes_anywhere or self.is_private(path)

    def size_of(self, path: str) -> int | None:
        """None unless it is a file."""
        if path in self._written:
            return len(self._written[path].content)
        given = self._given_files.find(path)
        if given is not None:
            return self.given[given]
        return len(self._own[path]) if path in self._own else None

    def read(self, path: str) -> bytes:
        if path in self._written:
            return self._handle(path).readall()
        given = self._given_files.find(path)
        if given is None:
            return bytes(self._own[path])
        if given not in self._fetched:
            self._fetched[given] = self._channel.fetch(given)
        return self._fetched[given]

    def open_to_write(self, path: str, *, keeps: bool, appends: bool) -> ScratchFile:
        if keeps and path in self._written:
            return self._handle(path, appends=appends)
        before = self.read(path) if keeps and self.size_of(path) else b""
        self.remove(path)
        file = Written()
        if len(self._written) < SCRATCH_FILES:
            self._written[path] = file
            self.make_folder(posixpath.dirname(path))
        ScratchFile(file, appends=False, make_room=self._make_room).write(before)
        return ScratchFile(file, appends=appends, make_room=self._make_room)

    def remove(self, path: str) -> None:
        """A given file stays."""
        if path in self._written:
            self._room += len(self._written.pop(path).content)
        self._made.discard(path)

    def make_folder(self, path: str) -> None:
        if len(self._made) < SCRATCH_FILES:
            self._made.update(folders_of(f"{path}/"))

    def is_folder(self, path: str) -> bool:
        if path in self._made or path in self._folders or path == self.working_folder:
            return True
        if self._given_folders.find(path) is not None:
            return True
        # Where the data lay on the student's machine. `results` or `run3`, beside the script, is not that.
        is_elsewhere = not is_within(path, self._start) or _DATA_FOLDER.search(posixpath.basename(path))
        return bool(is_elsewhere) and "." not in posixpath.basename(path) and self.may_hold_data(path)

    def may_hold_data(self, path: str) -> bool:
        return bool(self.given) and not _SYSTEM.match(path)

    def names_in(self, path: str) -> list[str] | None:
        """None unless it is a folder. One that the student's machine had holds the given files."""
        if self.size_of(path) is not None or not (self.is_folder(path) or self.may_hold_data(path)):
            return None
        names = children(path, (*self._written, *self._made, *self._own, *self._modules))
        given = self._given_folders.find(path)
        if is_within(self._start, path):
            given = ""
        elif given is None and self._is_only_data(path):
            given = posixpath.commonpath([posixpath.dirname(file) for file in self.given])
        return sorted(names if given is None else names | children(given, self.given))

    def _is_only_data(self, path: str) -> bool:
        is_own = (path in self._made or path in self._folders) and is_within(path, _SUBMISSION)
        return bool(self.given) and (not is_own or bool(_DATA_FOLDER.search(posixpath.basename(path))))

    def _handle(self, path: str, *, appends: bool = False) -> ScratchFile:
        return ScratchFile(self._written[path], appends=appends, make_room=self._make_room)

    def _make_room(self, size: int) -> bool:
        if size > self._room:
            return False
        self._room -= size
        return True


def _is_real(file: Any) -> bool:
    try:
        _stat(file)
    except (OSError, ValueError):
        return False
    return True
