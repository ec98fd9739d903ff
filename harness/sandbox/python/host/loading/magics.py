"""Turns IPython's dialect into Python, line for line."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

#: The built-in, installed by the loader, that `%run` becomes.
RUN_FILE = "__run_file__"

TOKEN = re.compile(
    r"""\#[^\n]*|\\\n|[\n()\[\]{}]
    |'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)
    |'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?""",
    re.VERBOSE | re.DOTALL,
)
#: Magics and shell aliases that people type without the percent sign.
AUTOMAGICS = """
    aimport autoreload cat cd conda config cp env history load load_ext ls mamba matplotlib mkdir mv pip pip3
    precision prun pylab reload_ext reset rm rmdir run set_env store time timeit uv who whos xmode
""".split()
MAGIC = re.compile(
    rf"""(?P<indent>[ \t]*)(?P<magic>
        (?P<target>(?:[\w.,*:() ]|\[[^\]\n]*\])+=[ \t]*)?(?:
            (?P<command>[!%](?:\\\n|[^\n])*)
            |get_ipython\(\)\.(?:run_line_)?magic\((?P<exported>[^\n]*)\)[ \t]*$
        )
        |(?P<automagic>(?:{"|".join(AUTOMAGICS)})[ ]+(?:[\w~'"]|/\w|-[-\w]|\.[./])[^\n]*)
        |\?[^\n]*|[\w.*()\[\]-]+\?\??[ ]*$|[,;/][a-zA-Z_][\w.]*[ ]+[\w'"][^\n]*
    )""",
    re.VERBOSE | re.MULTILINE,
)
KIT_INSTALL = re.compile(r"pip install .*\b(?:selfcheck|deno|requirements\.txt)\b")
OPTIONS = re.compile(r"(?:(?:-[lsTD] +\S+|--?[a-zA-Z][\w-]*)\s+)*")
FILE_NAME = re.compile(r"""'[^']+'|"[^"]+"|\S+""")
PYLAB = (
    "import numpy, matplotlib, numpy as np; from matplotlib import pylab, mlab, pyplot, pyplot as plt; "
    "from IPython import figsize, getfigs"
)

CELL_MAGICS = re.compile(r"(?:(?:[ \t]*(?:#.*)?\n)*[ \t]*%%\S*.*\n?)*")
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
#: Their cells are another language, or Python that leaves nothing behind in the notebook.
FOREIGN_CELL_MAGICS = """
    ! bash cmd file html javascript js latex markdown perl pypy python python2 python3 r ruby script sh shell
    skip sql svg sx system timeit writefile
""".split()

PLAIN_PROMPT = r"(?:>>>|\.\.\.)(?: |$)"
IPYTHON_PROMPT = r"(?:\[(?:nav|ins)\] )?In \[[\d ]+\]: ?|[ \t]*\.{3,}: ?"
PASTED_SESSION = re.compile(rf"\s*(?:.*\n)??(?:>>> |{IPYTHON_PROMPT})")

COLAB_MARK = "# Commented out IPython magic to ensure Python compatibility.\n"
COLAB_COMMENTED = re.compile(
    r"\A# %%(?:time|capture|prun)\b.*\n(?:#.*\n?)*|^# +%(?:pylab|run|time|env)\b.*", re.MULTILINE
)


def cell_magics(source: str) -> list[str]:
    """Those that head a cell, such as `%%time`. One may wrap another."""
    head = CELL_MAGICS.match(source)
    return re.findall(r"(?m)^[ \t]*(%%\S*)", head[0]) if head else []


def is_foreign(cell_magic: str) -> bool:
    return cell_magic[2:].lower() in FOREIGN_CELL_MAGICS


def without_prompts(cell: str) -> str:
    """IPython strips the prompts of a pasted session, if it sees one in the first two lines."""
    return (
        re.sub(f"(?m)^(?:{IPYTHON_PROMPT}|{PLAIN_PROMPT})", "", cell) if PASTED_SESSION.match(cell) else cell
    )


def restore_colab_cells(source: str) -> str:
    """When Colab exports a script, it comments out each magic, and the whole of a `%%time` cell."""
    first, *cells = source.split(COLAB_MARK)
    restored = (COLAB_COMMENTED.sub(lambda lines: re.sub(r"(?m)^# ?", "", lines[0]), cell) for cell in cells)
    return COLAB_MARK.join([first, *restored])


def without_magics(source: str) -> tuple[str, dict[int, str]]:
    """The Python that remains, and the magics that were dropped, by line number."""
    parts: list[str] = []
    dropped: dict[int, str] = {}
    line = 1
    for text, magic in _logical_lines(source):
        if magic:
            python = _python_for(magic)
            # Installing the self-check is the kit's own doing.
            if python is None and not text.lstrip().startswith("%%") and not KIT_INSTALL.search(text):
                dropped[line] = magic["magic"]
            # What a dropped line would have given takes any use.
            fallback = f"{magic['target']}get_ipython()" if magic["target"] else "pass"
            parts.append(magic["indent"] + (python or fallback) + "\n" * text.count("\n"))
        else:
            parts.append(text)
        line += text.count("\n")
    return "".join(parts), dropped


def _python_for(magic: re.Match[str]) -> str | None:
    command = magic["command"] or f"%{magic['automagic'] or _as_typed(magic['exported'])}"
    name, _, arguments = command.replace("\\\n", " ").strip().partition(" ")
    arguments = arguments.strip()
    rest = OPTIONS.sub("", arguments, count=1)
    if name in ("%time", "%prun", "%memit") and rest:
        inner = MAGIC.match(rest)
        return _python_for(inner) if inner else (magic["target"] or "") + rest
    if name == "%pylab":
        return (
            PYLAB if "--no-import-all" in arguments else f"{PYLAB}; from pylab import *; from numpy import *"
        )
    if name in ("%run", "%load") and (file := FILE_NAME.match(rest)):
        path = file[0].strip("'\"")
        is_shared = name == "%load" or "-i" in arguments.split()
        return f"{RUN_FILE}({path!r}, globals(), {is_shared})"
    if name in ("%env", "%set_env") and (setting := re.fullmatch(r"(\w+)(?: *= *| +)(.*)", rest)):
        return f"__import__('os').environ[{setting[1]!r}] = {setting[2]!r}"
    if name == "%aimport" and re.fullmatch(r"\w[\w., ]*", arguments):
        return f"import {arguments}"
    return None


def _as_typed(exported: str | None) -> str:
    """Jupyter exports `%time f()` as `get_ipython().run_line_magic("time", "f()")`."""
    try:
        return " ".join(ast.literal_eval(f"[{exported}]"))
    except (SyntaxError, ValueError, TypeError):
        return ""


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
