"""Confines this process with macOS's own sandbox, once its libraries are loaded, and proves that it holds."""

from __future__ import annotations

import ctypes
import json
import os
import socket
from collections.abc import Iterable

from . import rlimits, self_test

# `deny default` leaves out the second line's operations, one of which reads other processes' environments.
# Only two folders of /System are named, since /System/Volumes/Data is the user's whole disk.
RULES = r"""(version 1)
(deny default (with no-log))
(deny process-info* nvram* iokit-get-properties)
(allow process-info-pidinfo process-info-setcontrol (target self))
(allow signal (target self))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.hostname") (sysctl-name "kern.version") (sysctl-name "kern.usrstack64"))
(allow file-read-metadata)
(allow file-read*
  (regex #"\.dylib$")
  (subpath "/usr/lib") (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes/OS")
  (literal "/dev/null") (literal "/dev/urandom"))
"""


def profile(readable: Iterable[str]) -> str:
    rules = (
        f"(allow file-read* ({'subpath' if os.path.isdir(path) else 'literal'} {_quoted(path)}))\n"
        for path in sorted(set(readable))
    )
    return RULES + "".join(rules)


def _quoted(path: str) -> str:
    return json.dumps(path, ensure_ascii=False)


def enter(readable: Iterable[str]) -> str | None:
    """Why the process is not confined, if it is not. There is no way back, so it is then of no use."""
    try:
        # Seatbelt lets a socket be made, and stops its use. This one is only ever aimed at itself.
        with socket.socket(type=socket.SOCK_DGRAM) as own:
            own.bind(("127.0.0.1", 0))
            address = own.getsockname()
            rlimits.limit({})
            _apply(profile(readable))
            self_test.read_pythons_file()
            return self_test.first_leak({"use the network": lambda: own.connect(address)})
    except (OSError, AttributeError) as error:
        return f"the system's sandbox failed: {error}"


def _apply(text: str) -> None:
    complaint = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(os.fsencode(text), ctypes.c_uint64(0), ctypes.byref(complaint)):
        raise OSError(os.fsdecode(complaint.value or b"it gave no reason"))
