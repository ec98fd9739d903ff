"""Tells the student's code from the rest, by the file names that it is compiled under."""

from __future__ import annotations

import contextlib
import dis
import os
import sys
import traceback
from types import CodeType, FrameType

from .aliases import Message
from .libraries.versions import version_doubt

#: Where the submission seems to lie. Nothing is there on disk.
ROOT = os.path.abspath("/submission") + os.sep
#: The package that holds its modules.
PACKAGE = "submission"


def filename_of(path: str, cell: int | None = None) -> str:
    return ROOT + path if cell is None else f"{ROOT}{path}:{cell}"


def location_of(filename: str, line: int | None) -> Message:
    path = filename.removeprefix(ROOT)
    notebook, _, cell = path.rpartition(":")
    where = {"file": notebook, "cell": int(cell)} if cell.isdecimal() else {"file": path}
    return {**where, "line": max(line or 1, 1)}


def is_students(frame: FrameType) -> bool:
    filename = frame.f_code.co_filename
    if filename == "<string>" and frame.f_back:
        return is_students(frame.f_back)
    return filename.startswith(ROOT)


def own_code(function: object) -> CodeType | None:
    """Its code, if the student wrote it."""
    code = getattr(function, "__code__", None)
    return code if isinstance(code, CodeType) and code.co_filename.startswith(ROOT) else None


def current_location() -> Message | None:
    """The student's innermost line that is running now."""
    for frame, line in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_filename.startswith(ROOT):
            return location_of(frame.f_code.co_filename, line)
    return None


def current_chain(start: FrameType | None = None) -> Message | None:
    """The same, looking outward from `start`, with the student's lines that led to it."""
    stack = traceback.walk_stack(start or sys._getframe())
    return _chain_of([(frame.f_code.co_filename, line) for frame, line in stack])


def _chain_of(innermost_first: list[tuple[str, int]]) -> Message | None:
    own = [location_of(*line) for line in dict.fromkeys(innermost_first) if line[0].startswith(ROOT)]
    return {**own[0], "callers": own[1:]} if len(own) > 1 else next(iter(own), None)


def describe(error: BaseException) -> Message:
    """A message, with the student's lines that the error passed through, if any."""
    lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno or 1))
    own = [(filename, line) for filename, line in lines if filename.startswith(ROOT)]
    note: Message = {"message": _message_of(error)[:2000]}
    # An error may fail even to be printed.
    with contextlib.suppress(Exception):
        if doubt := version_doubt(error, own[-1] if own else None):
            note["message"] = f"{note['message'].strip()[:300].rstrip('.')}. {doubt}"
    return {**note, "location": _chain_of(own[::-1])} if own else note


def _message_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "The code tried to exit."
    if isinstance(error, EOFError):
        return "EOFError: nobody is there to answer input() while the code is graded."
    try:
        detail = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        detail = ""
    if isinstance(error, SyntaxError) and "non-printable" in str(detail):
        detail += ". It cannot be seen, and usually comes with pasted code: type the line's spaces again"
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def unpacking_count(frame: FrameType) -> int | None:
    """How many names the frame is assigning to, if it is unpacking as in `a, b = value`."""
    operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return count if dis.opname[operation] == "UNPACK_SEQUENCE" else None
