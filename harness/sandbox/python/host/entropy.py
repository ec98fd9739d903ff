"""Makes unseeded randomness the same in every process, so that grading again gives the same mark."""

from __future__ import annotations

import os
import random
from typing import Any

import numpy as np

_seed = random.Random.seed


def fix_entropy() -> None:
    """Each new generator still differs from the last, so code that ignores its seed is still caught."""
    source = random.Random("entropy")

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, source.getrandbits(64) if a is None else a, version)

    random.seed(0)
    np.random.seed(0)
    # numpy draws through `random.SystemRandom`, and `random.Random` goes straight to the system.
    vars(os)["urandom"] = vars(random)["_urandom"] = source.randbytes
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed
