"""What a script expects around it: its folder, a clock, randomness and a notebook's built-in names."""

from __future__ import annotations

import builtins
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ..aliases import Message
from ..channel import Channel
from ..frames import ROOT, current_location
from ..libraries.inert import Inert
from .disk import Disk
from .file_calls import FileCalls

_seed = random.Random.seed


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


def fix_entropy(start: int = 0) -> None:
    """Makes unseeded randomness the same in every process, so that grading again gives the same mark.

    Each new generator still differs from the last, so code that ignores its seed is still caught.
    """
    source = random.Random(f"entropy{start or ''}")

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, source.getrandbits(64) if a is None else a, version)

    random.seed(start)
    np.random.seed(start)
    if "torch" in sys.modules:
        sys.modules["torch"].default_generator.manual_seed(start)
    # numpy draws through `random.SystemRandom`, and `random.Random` goes straight to the system.
    vars(os)["urandom"] = vars(random)["_urandom"] = source.randbytes
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed
