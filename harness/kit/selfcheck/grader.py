"""Runs the kit's JavaScript, which holds every check, and keeps it warm between cells."""

from __future__ import annotations

import atexit
import contextlib
import importlib
import importlib.util
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from typing import Any

from . import kit
from .kit import SelfCheckError

Message = dict[str, Any]

DENO_FLAGS = ["run", "--allow-all", "--quiet", "--no-config", "--no-lock"]
#: On Windows, an interrupt is noticed only between waits.
WAIT_SECONDS = 0.1


def _engine() -> list[str]:
    importlib.invalidate_caches()
    with contextlib.suppress(ImportError, AttributeError, FileNotFoundError):
        return [importlib.import_module("deno").find_deno_bin(), *DENO_FLAGS]
    # A kernel's own environment is often not on its PATH.
    places = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    if deno := shutil.which("deno", path=places):
        return [deno, *DENO_FLAGS]
    if node := shutil.which("node", path=places):
        return [node]
    raise SelfCheckError(f"The self-check needs Deno. Install it with: {kit.install_command('deno')}")


def command_for(script: str) -> list[str]:
    kit.require_whole()
    engine = _engine()
    if importlib.util.find_spec("numpy") is None:
        raise SelfCheckError(f"The self-check needs numpy. Install it with: {kit.install_command('numpy')}")
    return [*engine, str(kit.RUNTIME / "dist" / script)]


def environment() -> dict[str, str]:
    return {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}


class _Process:
    """One run of `harness/kit/runtime/serve.ts`, which answers each line with a line."""

    def __init__(self) -> None:
        self.edition = kit.edition()
        self._command = [*command_for("serve.js"), sys.executable]
        try:
            self.child = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**environment(), "NO_COLOR": "1"},
                # Interrupting some other cell must not end it.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise self._failure(str(error)) from None
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.child.stdout
        with self.child.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def _next_line(self) -> bytes:
        while True:
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=WAIT_SECONDS)

    def ask(self, request: Message) -> Message:
        assert self.child.stdin
        # If it has ended, its last words say why.
        with contextlib.suppress(OSError):
            self.child.stdin.write(json.dumps(request).encode() + b"\n")
            self.child.stdin.flush()
        complaints = []
        while line := self._next_line():
            if line.startswith(b'{"reply":'):
                reply: Message = json.loads(line, object_hook=_restore_number)["reply"]
                return reply
            complaints.append(line.decode(errors="replace").strip())
        errors = (each for each in complaints if "error" in each.lower())
        raise self._failure(next(errors, "it gave no reason")[:200])

    def _failure(self, cause: str) -> SelfCheckError:
        return SelfCheckError(
            f"The grader stopped in {self._command[0]} ({cause}). If it does so again, "
            f"run {kit.install_command('--upgrade deno')}, or get the course's kit again."
        )

    def end(self) -> None:
        """The sandboxes end by themselves once it has gone."""
        assert self.child.stdin
        self.child.kill()
        self.child.wait()
        with contextlib.suppress(OSError):
            self.child.stdin.close()


def _restore_number(fields: Message) -> object:
    return float(fields["$number"]) if "$number" in fields else fields


class Grader:
    def __init__(self) -> None:
        self._process: _Process | None = None
        atexit.register(self.stop)

    def start(self) -> _Process:
        running = self._process
        if running and (running.child.poll() is not None or running.edition != kit.edition()):
            self.stop()
        self._process = self._process or _Process()
        return self._process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.end()

    def ask(self, request: Message) -> Message:
        try:
            reply = self.start().ask({key: value for key, value in request.items() if value is not None})
        except KeyboardInterrupt:
            self.stop()
            raise SelfCheckError("The check was interrupted. Run the cell again to repeat it.") from None
        if "fault" in reply:
            # A fresh one will see whatever the student installs in the meantime.
            self.stop()
            kit.require_whole()
            raise SelfCheckError(reply["fault"])
        if "refusal" in reply:
            raise SelfCheckError(reply["refusal"])
        return reply
