"""The Linux calls that Python does not wrap."""

import ctypes
import os
import signal
from typing import Union

Argument = Union[int, bytes]

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38

_libc = ctypes.CDLL(None, use_errno=True)


def _call(function: str, arguments: tuple[Argument, ...]) -> int:
    padded = [*arguments, 0, 0, 0, 0]
    result: int = getattr(_libc, function)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in padded))
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code))
    return result


def syscall(*arguments: Argument) -> int:
    return _call("syscall", arguments)


def prctl(*arguments: Argument) -> int:
    return _call("prctl", arguments)


def die_with_parent(parent: int) -> None:
    prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
