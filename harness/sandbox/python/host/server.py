"""Forks one worker for each connection. Nothing that a student wrote passes through this process."""

import gc
import json
import os
import select
import signal
import socket
import struct
from typing import NoReturn

from . import launcher
from .channel import Channel, take_descriptor
from .confinement import kernel
from .confinement.linux import Confinement
from .libraries.allowed import Libraries
from .worker import serve, silence

LIFELINE = 0
# Some versions of Node pad a shorter address with zeros, and some do not.
ADDRESS_LENGTH = 107


class Server:
    def __init__(self, libraries: Libraries, confinement: Confinement) -> None:
        self._libraries = libraries
        self._confinement = confinement
        self._tickets: dict[int, int] = {}

    def serve(self) -> NoReturn:
        address = f"labgrade-{os.urandom(ADDRESS_LENGTH).hex()}"[:ADDRESS_LENGTH]
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(f"\0{address}")
        listener.listen()
        deaths, death_notice = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(death_notice, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        launcher.tell(address=address, obstacle=self._confinement.obstacle)
        while True:
            ready, _, _ = select.select([LIFELINE, listener.fileno(), deaths], [], [])
            if LIFELINE in ready:
                os._exit(0)
            if deaths in ready:
                os.read(deaths, 4096)
                self._reap()
            if listener.fileno() in ready:
                with listener.accept()[0] as connection:
                    if _is_same_user(connection):
                        self._fork(connection)

    def _fork(self, connection: socket.socket) -> None:
        with connection.makefile("rb") as lines:
            request = json.loads(lines.readline())
        self._libraries.preload(request["preload"])
        # The collector would otherwise touch, and so copy, every page in every worker.
        gc.freeze()
        server = os.getpid()
        pid = os.fork()
        if pid == 0:
            try:
                self._work(connection, server)
            finally:
                os._exit(1)
        self._tickets[pid] = request["ticket"]
        launcher.tell(ticket=request["ticket"], pid=pid, missing=self._libraries.missing)

    def _work(self, connection: socket.socket, server: int) -> None:
        kernel.die_with_parent(server)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.dup2(connection.fileno(), 0)
        descriptor = take_descriptor(0)
        silence(0, 1, 2)
        self._confinement.enter()
        os.closerange(3, descriptor)
        channel = Channel(descriptor, descriptor)
        serve(channel, self._libraries, confined=self._confinement.obstacle is None)

    def _reap(self) -> None:
        while self._tickets:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                return
            if pid in self._tickets:
                launcher.tell(ticket=self._tickets.pop(pid), status=os.waitstatus_to_exitcode(status))


def _is_same_user(connection: socket.socket) -> bool:
    """An abstract socket leaves no file behind, but it has no permissions either."""
    credentials = struct.Struct("iII")
    _, user, _ = credentials.unpack(
        connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, credentials.size)
    )
    return bool(user == os.geteuid())
