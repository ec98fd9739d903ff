"""Makes unseeded randomness the same in every process, so that grading again gives the same mark."""

from __future__ import annotations

import os
import random
import sys
from typing import Any

import numpy as np

_seed = random.Random.seed


def fix_entropy(start: int = 0) -> None:
    """Each new generator still differs from the last, so code that ignores its seed is still caught."""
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
