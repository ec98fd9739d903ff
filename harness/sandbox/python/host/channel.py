"""The worker's end of the protocol in `protocol.ts`."""

import binascii
import json
import os
import queue
import threading

from .aliases import Message

NUMBER_TAG = "$number"

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def take_descriptor(descriptor: int) -> int:
    """A copy with a number so high that no stray `os.write` meets it."""
    for number in (4093, 1021, 253):
        try:
            os.dup2(descriptor, number - descriptor, inheritable=False)
        except OSError:
            continue
        return number - descriptor
    return os.dup(descriptor)


def _restore_number(fields: Message) -> object:
    return float(fields[NUMBER_TAG]) if NUMBER_TAG in fields else fields


class Channel:
    def __init__(self, reading: int, writing: int) -> None:
        self._input = os.fdopen(reading, "rb", buffering=1 << 16)
        self._output = os.fdopen(writing, "wb")
        self._asking = threading.Lock()

    def send(self, message: Message) -> None:
        self._output.write(f"{_encode(message)}\n".encode())
        self._output.flush()

    def receive(self) -> Message:
        line = self._next_line()
        tagged = NUMBER_TAG.encode() in line
        message: Message = json.loads(line, object_hook=_restore_number if tagged else None)
        return message

    def ask(self, question: Message) -> Message:
        with self._asking:
            self.send(question)
            return self.receive()

    def fetch(self, path: str) -> bytes:
        with self._asking:
            self.send({"type": "fetch", "path": path})
            return binascii.a2b_base64(self._next_line())

    def _next_line(self) -> bytes:
        return self._input.readline() or os._exit(0)


class WatchfulChannel(Channel):
    """Reads on a thread, so that the process ends with its parent even while the student's code spins."""

    def __init__(self, reading: int, writing: int) -> None:
        super().__init__(reading, writing)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            self._lines.put(super()._next_line())

    def _next_line(self) -> bytes:
        return self._lines.get()
