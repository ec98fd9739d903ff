"""Finds the confinement that this machine offers, proves it in a throwaway process, and applies it."""

from __future__ import annotations

import os
import resource
import socket
from collections.abc import Callable

from ..libraries.allowed import Libraries
from . import kernel, landlock, rlimits, seccomp, self_test
from .readable import readable_paths

EXTRA_ADDRESS_SPACE = 1 << 30
EXTRA_THREADS = 256


class Confinement:
    def __init__(self, libraries: Libraries, private: list[str]) -> None:
        self._ruleset: int | None = None
        self._filter: bytes | None = None
        #: Why workers cannot be confined, if they cannot.
        self.obstacle = self._adopt(lambda: landlock.create_ruleset(readable_paths(libraries, private)))
        if self.obstacle:
            # Without Landlock no file may be opened at all, so modules must be loaded beforehand.
            self.obstacle = self._adopt(lambda: None)
            if not self.obstacle:
                libraries.load_ahead_in_full()

    def enter(self) -> None:
        _limit_resources()
        if self._filter is None:
            return
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        if self._ruleset is not None:
            landlock.restrict(self._ruleset)
        seccomp.install(self._filter)

    def _adopt(self, create_ruleset: Callable[[], int | None]) -> str | None:
        try:
            self._ruleset = create_ruleset()
            self._filter = seccomp.build_filter(os.uname().machine, may_read_files=self._ruleset is not None)
            obstacle = self._self_test()
        except OSError as error:
            obstacle = str(error)
        if obstacle:
            self._ruleset = self._filter = None
        return obstacle

    def _self_test(self) -> str | None:
        reading, writing = os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                os.write(writing, self._enter_and_probe().encode())
                os._exit(0)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            fault = pipe.read()
        return "the self-test crashed" if os.waitpid(pid, 0)[1] else fault or None

    def _enter_and_probe(self) -> str:
        try:
            self.enter()
            if self._ruleset is not None:
                self_test.read_pythons_file()
        except OSError as error:
            return f"the kernel refused: {error.strerror}"
        probes: self_test.Probes = {
            "read /proc": lambda: os.open("/proc/self/status", os.O_RDONLY),
            "open a socket": lambda: socket.socket(socket.AF_UNIX),
        }
        return self_test.first_leak(probes) or ""


def _limit_resources() -> None:
    with open("/proc/self/statm", "rb") as memory, open("/proc/loadavg", "rb") as load:
        address_space = int(memory.read().split()[0]) * resource.getpagesize()
        threads = int(load.read().split()[3].split(b"/")[1])
    limits = {
        resource.RLIMIT_AS: address_space + EXTRA_ADDRESS_SPACE,
        resource.RLIMIT_NPROC: threads + EXTRA_THREADS,
    }
    rlimits.limit(limits)
