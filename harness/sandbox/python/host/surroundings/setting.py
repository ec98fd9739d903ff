"""What a script expects around it: its folder, a clock and a notebook's built-in names."""

from __future__ import annotations

import builtins
import os
import sys
import tempfile
import time
from collections.abc import Callable

from ..aliases import Message
from ..channel import Channel
from ..frames import ROOT, current_location
from ..libraries.inert import Inert
from .disk import Disk
from .entropy import fix_entropy
from .file_calls import FileCalls


class Surroundings:
    def __init__(
        self, request: Message, channel: Channel, note: Callable[[str, Message | None], None]
    ) -> None:
        self.disk = Disk(request, channel)
        self._entry: str = request["code"]["entries"][0]
        self._note = note

    def install(self) -> None:
        fix_entropy()
        sys.argv = [self._entry]
        sys.dont_write_bytecode = True
        sys.breakpointhook = Inert()
        vars(builtins).update(display=Inert(), get_ipython=Inert())
        # Left to itself, it would look for a folder that it can really write to, and find none.
        tempfile.tempdir = "/tmp" if self.disk.writes_anywhere else os.path.dirname(ROOT)
        vars(time)["sleep"] = self._sleep
        FileCalls(self.disk, self._on_write).install()

    def _sleep(self, seconds: float) -> None:
        self._note("Sleeping was passed over.", current_location())

    def _on_write(self, path: str) -> None:
        if not self.disk.writes_anywhere:
            self._note(f"Writing to {path} was passed over: it is kept only in memory.", current_location())
