"""What the host says to `launcher.ts`, apart from the session's protocol."""

import json
import os
from typing import NoReturn

OUT_OF_MEMORY_STATUS = 99
FIRST_MISSING_LIBRARY_STATUS = 100


def tell(**event: object) -> None:
    """Events share standard error with the interpreter's complaints, so they carry a mark."""
    os.write(2, f"\nlabgrade-event {json.dumps(event)}\n".encode())


def exit_out_of_memory() -> NoReturn:
    os._exit(OUT_OF_MEMORY_STATUS)


def exit_lacking(position_in_allowed_imports: int) -> NoReturn:
    """The launcher believes this only of a library that it knows to be missing."""
    os._exit(FIRST_MISSING_LIBRARY_STATUS + position_in_allowed_imports)
