"""Tells a syntax error from the syntax of a newer Python: without the latter, the line would be read."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Callable

from .magics import TOKEN

_NAME = r"\*{0,2}\w+(?:\s*:[^=,\]]+(?:\([^)]*\))?)?"
_PARAMETERS = rf"\[\s*{_NAME}(?:\s*,\s*{_NAME})*[\s,]*\]"
_STRING_START = re.compile(r"(?i)(?:\b(?:r?[ft]|[ft]r))?('''|\"\"\"|'|\")|#[^\n]*")


def _replacing(pattern: str, older: str) -> Callable[[str], str]:
    return lambda source: re.sub(pattern, older, source, flags=re.MULTILINE)


def _without_formatting(source: str) -> str:
    """Each well-formed f-string becomes an empty string."""
    parts, position = [], 0
    while start := _STRING_START.search(source, position):
        parts.append(source[position : start.start()])
        try:
            position = _end_of_string(source, start)
        except SyntaxError:
            position = start.start()
            break
        text = source[start.start() : position]
        parts.append('"""' + "\n" * text.count("\n") + '""" ' if re.match("(?i)r?f", text) else text)
    return "".join(parts) + source[position:]


def _end_of_string(source: str, start: re.Match[str]) -> int:
    quote = start[1]
    if not quote or "f" not in start[0].lower():
        token = TOKEN.match(source, start.start(1)) if quote else None
        return (token or start).end()
    ending = quote if len(quote) == 3 else f"{quote}|\n"
    marks = re.compile(rf"\\N\{{[^}}]*\}}|\\[^{{}}]|\{{\{{|\}}\}}|[{{}}]|{ending}")
    position = start.end()
    while (mark := marks.search(source, position)) and mark[0] not in ("}", "\n"):
        if mark[0] == quote:
            return mark.end()
        position = _end_of_field(source, mark.end()) if mark[0] == "{" else mark.end()
    raise SyntaxError


def _end_of_field(source: str, start: int) -> int:
    """The field ends at the first brace before which stand an expression and, perhaps, a format."""
    for brace in re.finditer("}", source[start : start + 2000]):
        field = source[start : start + brace.start()]
        for end in re.finditer(r"(?:=\s*)?(?:![rsa]\s*)?(?=(?::(?:[^{}\n]|\{[^{}]*\})*)?\Z)", field):
            expression = _without_formatting(field[: end.start()])
            if expression.strip() and _failing_line(f"({expression}\n)") is None:
                return start + brace.end()
    raise SyntaxError


#: For each minor version of Python 3, what rewrites its new syntax as old, on the same lines.
_ADDITIONS: list[tuple[int, Callable[[str], str]]] = [
    (10, _replacing(r"^([ \t]*)(?:match|case)\b[^=\n].*?:(?=\s)", r"\1if 1:")),
    (11, _replacing(r"^([ \t]*except) *\*", r"\1 ")),
    (11, _replacing(r"(?<=[\w)\]])(\[(?:[^\[\]\n]*, *)?)\*(?=[\w(])", r"\1")),
    (12, _without_formatting),
    (12, _replacing(rf"^([ \t]*)type +(\w+) *(?:{_PARAMETERS})? *=", r"\1\2 =")),
    (12, _replacing(rf"\b((?:def|class) +\w+) *{_PARAMETERS}(?= *[(:])", r"\1")),
    (13, _replacing(r"\b((?:def|class) +\w+) *\[[^\n]*?=[^\n]*?\](?= *[(:])", r"\1")),
    (14, _replacing(r"^([ \t]*except) +([\w.]+(?: *, *[A-Z][\w.]*|, *\w+\.[\w.]+)+) *:", r"\1 (\2):")),
    (14, _replacing(r"(?<=[\s(=,\[])t(?=['\"])", "")),
]


def version_that_reads(source: str) -> str | None:
    """The Python that would get past this source's first syntax error, if a newer one would."""
    line = _failing_line(source)
    needed = None
    for minor, rewrite in _ADDITIONS:
        if line and minor > sys.version_info[1]:
            older = rewrite(source)
            later = _failing_line(older)
            if later is None or later > line:
                source, line, needed = older, later, f"3.{minor}"
    return needed


def _failing_line(source: str) -> int | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error.lineno or 1
    except (ValueError, RecursionError, MemoryError):
        return 1
    return None
