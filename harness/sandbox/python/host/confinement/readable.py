"""The files that a confined worker may read: Python's modules and shared libraries, never a whole prefix."""

import os
import re
import sys
from collections.abc import Iterator

from ..libraries.allowed import Libraries, standard_folders

SHARED_LIBRARY = re.compile(r"\.so(\.\d[\w.]*)?$")


def readable_paths(libraries: Libraries, private: list[str]) -> Iterator[str]:
    """On Linux."""
    yield from module_paths(libraries, private)
    yield from _shared_libraries()
    yield from ("/etc/ld.so.cache", "/dev/urandom", os.devnull)


def module_paths(libraries: Libraries, private: list[str]) -> Iterator[str]:
    # The rest of `sys.path` comes from `.pth` files, which may name anyone's project.
    installed = [path for path in sys.path if os.path.basename(path) in ("site-packages", "dist-packages")]
    hidden = [os.path.realpath(path) for path in private]
    for folder in {*standard_folders(), *installed, *libraries.locations()}:
        yield from _without(os.path.realpath(folder), hidden)


def _without(path: str, hidden: list[str]) -> Iterator[str]:
    """Landlock has no exceptions, so a folder that holds a hidden one is granted piece by piece."""
    if not any(secret.startswith(path + os.sep) for secret in hidden):
        yield path
        return
    for entry in os.scandir(path):
        if entry.path not in hidden and not entry.is_symlink():
            yield from _without(entry.path, hidden)


def _shared_libraries() -> Iterator[str]:
    """Those that a later import may need lie beside the ones already loaded, or in a prefix's `lib`."""
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        loaded = {line.rstrip("\n").split(maxsplit=5)[-1] for line in maps}
    folders = {os.path.dirname(path) for path in loaded if SHARED_LIBRARY.search(path)}
    folders |= {os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)}
    entries = (entry for folder in filter(os.path.isdir, folders) for entry in os.scandir(folder))
    files = (entry for entry in entries if SHARED_LIBRARY.search(entry.name) and entry.is_file())
    # Half of them are links to the others, and a rule is for a file under any name.
    yield from {(file.stat().st_dev, file.stat().st_ino): file.path for file in files}.values()
