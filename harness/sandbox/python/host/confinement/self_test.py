"""What no confined worker may be able to do, on any system."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable

Probes = dict[str, Callable[[], object]]


def read_pythons_file() -> None:
    """Raises `OSError` where confinement is so tight that right work would fail to import."""
    os.close(os.open(contextlib.__file__, os.O_RDONLY))


def first_leak(further: Probes) -> str | None:
    probes: Probes = {
        "read the grader's files": lambda: os.open(__file__, os.O_RDONLY),
        "list folders": lambda: os.listdir(os.sep),
        "write files": lambda: os.open(os.devnull, os.O_WRONLY),
        **further,
        "signal a process": lambda: os.kill(os.getppid(), 0),
        "start a process": lambda: os.fork() or os._exit(0),
    }
    for deed, probe in probes.items():
        with contextlib.suppress(PermissionError):
            probe()
            return f"the self-test could still {deed}"
    return None
