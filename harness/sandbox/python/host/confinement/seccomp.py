"""A seccomp allow-list. Any other system call fails with EPERM."""

import ctypes
import errno
import os
import socket
import struct
import sys
from typing import NamedTuple

from . import kernel
from .system_calls import CONDITIONAL, HARMLESS, LOOKING_AT_FILES

# For each machine: its column in the tables, and its AUDIT_ARCH.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

MODE_FILTER = 2
LOAD, AND, JUMP_IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
NUMBER_OFFSET, ARCHITECTURE_OFFSET, ARGUMENTS_OFFSET = 0, 4, 16


class Condition(NamedTuple):
    """One half of an argument, once masked, is among these values."""

    argument: int
    values: tuple[int, ...]
    mask: int = 0xFFFFFFFF
    high_half: bool = False


CLONE_THREAD = 0x10000
MADV_DONTNEED = 4
F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC = 0, 1, 2, 3, 4, 1030
FIONBIO, FIOCLEX = 0x5421, 0x5451
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

CONDITIONS = {
    # Threads, but no processes.
    "clone": [Condition(0, (CLONE_THREAD,), CLONE_THREAD)],
    # Not F_SETOWN, which signals other processes, and no locks.
    "fcntl": [Condition(1, (F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC))],
    "ioctl": [Condition(1, (FIONBIO, FIOCLEX))],
    "madvise": [Condition(2, (MADV_DONTNEED,))],
    # Reading its own limits, but not setting them.
    "prlimit64": [Condition(0, (0,)), Condition(2, (0,)), Condition(2, (0,), high_half=True)],
    # asyncio wakes itself through a pair. A datagram pair could also reach other sockets.
    "socketpair": [Condition(0, (socket.AF_UNIX,)), Condition(1, (socket.SOCK_STREAM,), 0xF)],
}
OPENING_TO_READ = {"open": [Condition(1, (0,), WRITING)], "openat": [Condition(2, (0,), WRITING)]}


def _instruction(code: int, operand: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, operand)


REFUSE = _instruction(RETURN, FAIL_WITH | errno.EPERM)


def _require(offset: int, mask: int, values: tuple[int, ...]) -> list[bytes]:
    matches = [_instruction(JUMP_IF_EQUAL, v, if_true=len(values) - i) for i, v in enumerate(values)]
    return [_instruction(LOAD, offset), _instruction(AND, mask), *matches, REFUSE]


def _allow_if(conditions: list[Condition]) -> list[bytes]:
    instructions = []
    for argument, values, mask, high_half in conditions:
        instructions += _require(ARGUMENTS_OFFSET + 8 * argument + 4 * high_half, mask, values)
    return [*instructions, _instruction(RETURN, ALLOW)]


def build_filter(machine: str, *, may_read_files: bool) -> bytes:
    if machine not in MACHINES or sys.maxsize < 2**32:
        raise OSError("there is a filter only for 64-bit Python on x86-64 and arm64")
    column, architecture = MACHINES[machine]
    allowed: dict[str, list[Condition]] = {**{name: [] for name in HARMLESS}, **CONDITIONS}
    if may_read_files:
        allowed.update({name: [] for name in LOOKING_AT_FILES}, **OPENING_TO_READ)
    rules = {name: _allow_if(conditions) for name, conditions in allowed.items()}
    # A filter cannot see the flags of clone3. This answer sends the C library back to clone.
    rules["clone3"] = [_instruction(RETURN, FAIL_WITH | errno.ENOSYS)]

    numbers = {**HARMLESS, **LOOKING_AT_FILES, **CONDITIONAL}
    program = [*_require(ARCHITECTURE_OFFSET, 0xFFFFFFFF, (architecture,)), _instruction(LOAD, NUMBER_OFFSET)]
    for name, rule in rules.items():
        number = numbers[name][column]
        if number is not None:
            program += [_instruction(JUMP_IF_EQUAL, number, if_false=len(rule)), *rule]
    return b"".join([*program, REFUSE])


def install(program: bytes) -> None:
    buffer = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // len(REFUSE), ctypes.addressof(buffer))
    kernel.prctl(kernel.PR_SET_SECCOMP, MODE_FILTER, header)
