"""Matches a path from the student's own machine with the lab's given files and their folders."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable

_FROM_DRIVE = re.compile(r"(?:^|/)([A-Za-z]:(?:/.*)?)$")
# Browsers and Colab number a file that is fetched twice.
_COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.|$)")


def absolute(path: str, working_folder: str = "/") -> str:
    """One spelling for a path, whichever system it was written for."""
    path = path.replace("\\", "/")
    drive = _FROM_DRIVE.search(path)
    joined = posixpath.join("/", drive[1]) if drive else posixpath.join(working_folder, path)
    return "/" + posixpath.normpath(joined).lstrip("/")


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")


def folders_of(path: str) -> list[str]:
    """Outermost first, without the root."""
    parts = path.split("/")
    return [folder for end in range(1, len(parts)) if (folder := "/".join(parts[:end]))]


def children(folder: str, paths: Iterable[str]) -> set[str]:
    start = f"{folder.rstrip('/')}/" if folder else ""
    return {path[len(start) :].partition("/")[0] for path in paths if path.startswith(start)}


class Endings:
    """Relative paths, found by how another path ends."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = {}
        for path in paths:
            self._by_name.setdefault(posixpath.basename(path).lower(), []).append(path)

    def find(self, path: str) -> str | None:
        """The one that shares the longest ending with it. A tie is no match."""
        name = posixpath.basename(path).lower()
        named = self._by_name.get(name) or self._by_name.get(_COPY_NUMBER.sub("", name), [])
        ranked = sorted(((_likeness(path, other), other) for other in named), reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
            return None
        return ranked[0][1]


def _likeness(path: str, other: str) -> tuple[int, bool, bool]:
    asked, parts = (text.lower().split("/")[-2::-1] for text in (path, other))
    shared = next((i for i, pair in enumerate(zip(asked, parts)) if pair[0] != pair[1]), len(parts))
    return shared, shared == len(parts), path.endswith(other)
