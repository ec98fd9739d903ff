"""tqdm without its bars: loops run as they would, whether or not it is installed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .inert import Inert


class Bar(Inert):
    def __init__(self, iterable: Iterable[Any] = (), *_: object, **__: object) -> None:
        self._iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    def __len__(self) -> int:
        return len(self._iterable)  # type: ignore[arg-type]

    def __enter__(self) -> Bar:
        return self

    @staticmethod
    def write(text: object, *_: object, **__: object) -> None:
        print(text)


class ProgressModule(Inert):
    """Serves as `tqdm` and as each of its front ends."""

    __all__ = ["tqdm", "trange"]  # noqa: RUF012
    tqdm = tqdm_notebook = Bar

    def trange(self, *bounds: int, **_: object) -> Bar:
        return Bar(range(*bounds))

    def __getattr__(self, name: str) -> object:
        return self if name in ("auto", "autonotebook", "notebook", "std") else super().__getattr__(name)
