"""Finds the file that the running notebook is saved in."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .kit import SelfCheckError

STARTER = "lab.ipynb"
COLAB_SECONDS = 30


@contextlib.contextmanager
def saved_notebook(
    path: str | os.PathLike[str] | None, folder: Path, shell: Any
) -> Iterator[tuple[Path, str]]:
    """The file, and what to call it."""
    if path is None and "google.colab" in sys.modules:
        with _colab_copy(folder) as copy:
            yield copy, "this notebook (File > Download > Download .ipynb)"
        return
    names = shell.user_ns if shell else {}
    # Jupyter and VS Code name the notebook, though they may miss a renaming.
    told = [names[key] for key in ("__session__", "__vsc_ipynb_file__") if key in names]
    places = [Path(path)] if path else [folder / Path(name).name for name in [*told, STARTER]]
    file = next((place for place in places if place.is_file()), None)
    if file is None:
        raise SelfCheckError(
            f'{places[-1]} was not found. Save the notebook, and name it: check_saved("NAME.ipynb")'
        )
    yield file.absolute(), file.name


@contextlib.contextmanager
def _colab_copy(folder: Path) -> Iterator[Path]:
    """Colab keeps the notebook in the browser. The copy lies beside the files that it may import."""
    try:
        messages = importlib.import_module("google.colab._message")
        notebook = messages.blocking_request("get_ipynb", timeout_sec=COLAB_SECONDS)["ipynb"]
    except Exception:
        raise SelfCheckError(
            'Colab did not hand over the notebook. Download it, upload it, and run check_saved("NAME.ipynb")'
        ) from None
    descriptor, name = tempfile.mkstemp(".ipynb", "lab-", folder)
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            json.dump(notebook, file)
        yield Path(name)
    finally:
        os.remove(name)
