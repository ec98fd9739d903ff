"""Ways of getting a data file that need Colab or a network. The lab's given files answer them."""

from __future__ import annotations

import email.message
import io
import posixpath
import urllib.error
import urllib.parse
import urllib.request
import urllib.response
from collections.abc import Iterator, Mapping
from typing import Any

from ..libraries.inert import Inert
from ..surroundings.disk import Disk


class Uploads(Mapping[str, bytes]):
    """What `google.colab.files.upload()` returns."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk

    def __getitem__(self, name: str) -> bytes:
        return self._disk.read(f"/content/{name}")

    def __iter__(self) -> Iterator[str]:
        return map(posixpath.basename, self._disk.given)

    def __len__(self) -> int:
        return len(self._disk.given)


def colab(disk: Disk) -> Inert:
    """Serves as `google` and as each module in it."""
    module = Inert()
    vars(module).update(colab=module, files=module, upload=lambda *_, **__: Uploads(disk))
    return module


def answer_downloads(disk: Disk) -> None:
    def urlopen(url: Any, *_: object, **__: object) -> object:
        address = getattr(url, "full_url", url)
        path = urllib.parse.unquote(urllib.parse.urlsplit(address).path)
        if disk.size_of(path) is None:
            raise urllib.error.URLError("nothing can be downloaded while the code is graded")
        return urllib.response.addinfourl(io.BytesIO(disk.read(path)), email.message.Message(), address, 200)

    vars(urllib.request)["urlopen"] = urlopen
