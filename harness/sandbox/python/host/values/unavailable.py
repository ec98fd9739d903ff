"""Stands for something that a student may name but not use."""

from __future__ import annotations

from typing import NoReturn

from .operators import ARITHMETIC, INDEXING, is_special


class NotAllowedError(Exception):
    pass


class Unavailable:
    __all__ = ()

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __getattr__(self, name: str) -> Unavailable:
        if is_special(name):
            raise AttributeError(name)
        return self

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise NotAllowedError(self._reason)


_USES = ("__call__", "__iter__", "__len__", "__float__", "__index__", "__array__", "__mro_entries__")
for _name in (*ARITHMETIC, *INDEXING, *_USES, "__enter__", "__exit__"):
    setattr(Unavailable, _name, Unavailable._refuse)
