"""Landlock: the process may read the given paths, and do nothing else with any file."""

import contextlib
import os
import stat
import struct
from collections.abc import Iterable

from . import kernel

# The same on every architecture.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
RULE_PATH_BENEATH = 1
READ_FILE, READ_DIR = 1 << 2, 1 << 3
# The rights that every version knows. Later ones guard calls that the seccomp filter refuses.
ALL_RIGHTS = (1 << 13) - 1


def create_ruleset(readable: Iterable[str]) -> int:
    """Raises OSError where there is no Landlock."""
    attributes = struct.pack("Q", ALL_RIGHTS)
    ruleset = kernel.syscall(CREATE_RULESET, attributes, len(attributes))
    for path in readable:
        with contextlib.suppress(OSError):
            _allow_reading(ruleset, path)
    return ruleset


def _allow_reading(ruleset: int, path: str) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        rights = READ_FILE | READ_DIR if stat.S_ISDIR(os.fstat(descriptor).st_mode) else READ_FILE
        kernel.syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, struct.pack("=Qi", rights, descriptor))
    finally:
        os.close(descriptor)


def restrict(ruleset: int) -> None:
    kernel.syscall(RESTRICT_SELF, ruleset)
    # Whoever held it could add rules for later workers.
    os.close(ruleset)
