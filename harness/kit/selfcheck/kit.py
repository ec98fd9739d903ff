"""Finds the kit's files, and says what to do when they are not all there."""

from __future__ import annotations

import json
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
#: A wheel carries the runtime inside the package.
IS_INSTALLED = (PACKAGE / ".labgrade").is_dir()
RUNTIME = (PACKAGE if IS_INSTALLED else PACKAGE.parent) / ".labgrade"

REPLACE_IT = (
    "Install the course's latest selfcheck file with %pip, and restart the kernel."
    if IS_INSTALLED
    else "Copy the folders selfcheck and .labgrade (which may be hidden) from the course's latest kit."
)


class SelfCheckError(Exception):
    """The check could not be run. The message says how to put that right."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return [str(self)]


def install_command(package: str) -> str:
    if "ipykernel" in sys.modules:
        return f"%pip install {package}"
    python = f'"{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
    return f"{python} -m pip install {package}"


def edition() -> dict[str, Any]:
    """As `harness/kit/edition.ts` writes it."""
    try:
        found: dict[str, Any] = json.loads((RUNTIME / "edition.json").read_bytes())
    except (OSError, ValueError):
        raise _lacking("edition.json") from None
    return found


def require_whole() -> None:
    for path in edition()["files"]:
        if not (RUNTIME / path).is_file():
            raise _lacking(path)


def _lacking(path: str) -> SelfCheckError:
    return SelfCheckError(f"The kit's file .labgrade/{path} is missing or damaged. {REPLACE_IT}")


def require(lab: str, version: str) -> None:
    """A newer kit will do, since a course may mend its checks after students have begun."""
    found = edition()
    if found["lab"] != lab:
        raise SelfCheckError(f"This notebook is for {lab}, and the kit for {found['lab']}. {REPLACE_IT}")
    if _numbers(found["version"]) < _numbers(version):
        raise SelfCheckError(f"The kit is older than this notebook. {REPLACE_IT}")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def unpack_files(folder: Path) -> None:
    """A wheel brings what would lie beside the notebook. A file that is there already is left alone."""
    source = PACKAGE / "files"
    for file in source.rglob("*"):
        target = folder / file.relative_to(source)
        if file.is_file() and "__pycache__" not in file.parts and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
