"""Gives some of the student's functions other code for a while, to explain a failure."""

from __future__ import annotations

import contextlib
import inspect
import signal
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NoReturn

from ..aliases import Message, Namespace
from ..frames import filename_of
from ..loading.statements import FLAGS

#: An edit can make a loop endless.
CPU_SECONDS = 0.05


class Interrupted(BaseException):
    """Not an Exception, which the student's code may catch."""


def _interrupt(*_: object) -> NoReturn:
    raise Interrupted


def _pairs(holder: Namespace, compiled: CodeType) -> Iterator[tuple[FunctionType, CodeType]]:
    """Each function and method that the compiled text defines, with the one that is there now."""
    for code in compiled.co_consts:
        if isinstance(code, CodeType):
            held: Any = holder.get(code.co_name)
            if isinstance(held, type):
                yield from _pairs(dict(vars(held)), code)
            elif isinstance(function := inspect.unwrap(getattr(held, "__func__", held)), FunctionType):
                yield function, code


@contextlib.contextmanager
def rewritten(rewrites: list[Message], namespaces: list[Namespace]) -> Iterator[list[CodeType]]:
    """Code is swapped inside each function, so that whatever holds the function gets it."""
    with contextlib.ExitStack() as undo:
        codes = []
        for rewrite in rewrites:
            place = rewrite["location"]
            filename = filename_of(place["file"], place.get("cell"))
            source = "\n" * (place["line"] - 1) + rewrite["source"]
            compiled = compile(source, filename, "exec", FLAGS, dont_inherit=True)
            for function, code in [pair for namespace in namespaces for pair in _pairs(namespace, compiled)]:
                if function.__code__.co_filename == filename:
                    undo.callback(setattr, function, "__code__", function.__code__)
                    function.__code__ = code
                    codes.append(code)
        yield codes


@contextlib.contextmanager
def interrupted_soon() -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        # Windows has no such timer, and there the process is ended from outside.
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGVTALRM, _interrupt)
            undo.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS, CPU_SECONDS)
        yield
