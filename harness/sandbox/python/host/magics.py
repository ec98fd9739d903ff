"""Turns IPython's dialect into Python, line for line."""

from __future__ import annotations

import re
from collections.abc import Iterator

TOKEN = re.compile(
    r"""\#[^\n]*|\\\n|[\n()\[\]{}]
    |'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)
    |'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?""",
    re.VERBOSE | re.DOTALL,
)
MAGIC = re.compile(
    r"""(?P<indent>[ \t]*)(?P<magic>
        (?:[\w.]+(?:[ ]*,[ ]*[\w.]+)*[ ]*=[ ]*)?(?:!|%)(?:\\\n|[^\n])*
        |\?\??[\w.*]+[ ]*$|[\w.*]+\?\??[ ]*$
        |(?:pip3?|conda|cd|ls|mkdir)[ ]+[\w/~-][^\n]*
    )""",
    re.VERBOSE | re.MULTILINE,
)
TIMED = re.compile(r"((?:[\w., ]+=\s*)?)%time +(.+)")
RUN = re.compile(r"%run +(?:-i +)?['\"]?(?:\./)?(\w+)(?:\.py|\.ipynb)?['\"]? *")
CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)")
PYTHON_CELL_MAGICS = ("time", "capture", "prun")
COLAB_COMMENTED_CELL = re.compile(
    r"(?<=# Commented out IPython magic to ensure Python compatibility\.\n)"
    rf"# %%(?:{'|'.join(PYTHON_CELL_MAGICS)})\b.*\n(?:#.*\n?)*"
)


def foreign_cell_magic(source: str) -> str | None:
    """The magic that makes this cell something other than Python, such as `%%bash`."""
    match = CELL_MAGIC.match(source)
    return f"%%{match[1]}" if match and match[1] not in PYTHON_CELL_MAGICS else None


def restore_colab_cells(source: str) -> str:
    """When Colab exports a script, it comments out the whole of a `%%time` cell."""
    return COLAB_COMMENTED_CELL.sub(lambda cell: re.sub(r"(?m)^# ?", "", cell[0]), source)


def without_magics(source: str) -> tuple[str, dict[int, str]]:
    """The Python that remains, and the magics that were dropped, by line number."""
    parts: list[str] = []
    dropped: dict[int, str] = {}
    line = 1
    for text, magic in _logical_lines(source):
        if magic:
            python = _python_for(magic["magic"])
            if python is None and not text.lstrip().startswith("%%"):
                dropped[line] = magic["magic"]
            parts.append(magic["indent"] + (python or "pass") + "\n" * text.count("\n"))
        else:
            parts.append(text)
        line += text.count("\n")
    return "".join(parts), dropped


def _python_for(magic: str) -> str | None:
    if timed := TIMED.fullmatch(magic):
        return timed[1] + timed[2]
    if run := RUN.fullmatch(magic):
        return f"from {run[1]} import *"
    return None


def _logical_lines(source: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """A magic counts only where a statement could start: outside strings and brackets."""
    start = 0
    while start < len(source):
        magic = MAGIC.match(source, start)
        end = magic.end() + 1 if magic else _end_of_statement(source, start)
        yield source[start:end], magic
        start = end


def _end_of_statement(source: str, start: int) -> int:
    depth = 0
    for token in TOKEN.finditer(source, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(source)
