"""Whether an error may come from the version of Python or of a library, and not from the student's code."""

from __future__ import annotations

import os
import re
import sys
import traceback
from types import FrameType, ModuleType

#: Written by `changed-names.py`. It is read now, because a confined worker may open none of our files.
with open(os.path.join(os.path.dirname(__file__), "changed-names.txt"), encoding="utf-8") as _file:
    _CHANGED_NAMES = _file.read()

#: The library, the other version that would do, and the words of an error that a change of behaviour causes.
_BEHAVIOURS = (
    ("python", "a newer", r"for \|: '(type|\w*Alias|NoneType)' and '(type|\w*Alias|NoneType)'"),
    ("python", "a newer", r"^TypeError: zip\(\) takes no keyword|^TypeError: map\(\) takes no keyword"),
    ("python", "an older", r"Population must be a sequence"),
    ("numpy", "an older", r"Unable to avoid copy while|Python integer -?\d+ out of bounds for"),
    ("numpy", "an older", r"arrays to stack must be passed as a .sequence|must be \(arrays of\) 3-dim"),
    ("pandas", "an older", r"assignment destination is read-only|output array is read-only|is read-only$"),
    ("pandas", "an older", r"Invalid value '.*' for dtype|Cannot perform reduction '\w+' with string"),
    ("pandas", "an older", r"\.(drop|any|pivot|set_axis|sort_values)\(\) takes .* positional"),
    ("sklearn", "an older", r"parameter of \w+ must be .* Got '(none|auto|log|squared_loss|ls|mse|mae)'"),
)
#: A library may say so itself.
_ADMISSION = re.compile(r"(was|been) removed|[dD]eprecated|no longer supported")
_ONE_ENTRY = "only 0-dimensional arrays can be converted"
_TITLES = {"python": "Python", "sklearn": "scikit-learn"}

#: The lines, with their file names, that `compatibility.py` lets take an array of one entry for a number.
forgiving_lines: set[tuple[str, int]] = set()


def version_doubt(error: BaseException, line: tuple[str, int] | None) -> str | None:
    """For the student and the TA. `judging/staff/version-doubts.ts` finds it by its first words."""
    cause = _cause(error, line)
    if cause is None:
        return None
    library, other = cause
    title = _TITLES.get(library, library)
    version = sys.version.split()[0] if library == "python" else sys.modules[library].__version__
    wanted = f"{title} {other} or later" if other[0].isdigit() else f"{other} {title}"
    return (
        f"The version may be the cause: this is {title} {version}, and the code seems written for {wanted}."
    )


def _cause(error: BaseException, line: tuple[str, int] | None) -> tuple[str, str] | None:
    if isinstance(error, SyntaxError):
        needed = getattr(error, "needs_python", None)
        return ("python", needed) if needed else None
    text = f"{type(error).__name__}: {error}"
    if _ONE_ENTRY in f"{text} {error.__cause__}":
        return None if line in forgiving_lines else ("numpy", "an older")
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    for owner, name in _missing(text, frames[-1].f_globals if frames else {}):
        changed = re.search(rf"(?m)^(\w+) ([-+]) {owner}:.* {re.escape(name)}(?: |$)", _CHANGED_NAMES)
        if changed and _is_loaded(changed[1]):
            return changed[1], "an older" if changed[2] == "-" else "a newer"
    for library, other, words in _BEHAVIOURS:
        if _is_loaded(library) and re.search(words, text):
            return library, other
    raiser = str(frames[-1].f_globals.get("__name__")).partition(".")[0] if frames else ""
    if hasattr(sys.modules.get(raiser), "__version__") and _ADMISSION.search(text):
        return raiser, "an older"
    if isinstance(error, KeyError) and _is_position_in_series(error, frames):
        return "pandas", "an older"
    return None


def _is_loaded(library: str) -> bool:
    return library == "python" or isinstance(sys.modules.get(library), ModuleType)


def _missing(text: str, scope: dict[str, object]) -> list[tuple[str, str]]:
    """The name that was not found, with a pattern for the module, class or function that lacks it."""
    if found := re.search(r"'([\w.]+)'(?: object)? has no attribute '(\w+)'", text):
        return [(re.escape(found[1]), found[2])]
    if found := re.search(r"cannot import name '(\w+)' from '([\w.]+)'", text):
        return [(re.escape(found[2]), found[1])]
    if found := re.search(r"No module named '([\w.]+)'|^NotAllowedError: (\w+) is neither", text):
        return [("import", found[1] or found[2])]
    if found := re.search(r"(?:(\w+)(?:\.__init__)?\(\) )?got an unexpected keyword argument '(\w+)'", text):
        return [(rf"{found[1]}\(\)" if found[1] not in (None, "__init__") else r"\w+\(\)", found[2])]
    if found := re.search(r"Invalid parameter '?(\w+)'? for estimator (\w+)", text):
        return [(rf"{found[2]}\(\)", found[1])]
    if found := re.match(r"NameError: name '(\w+)'", text):
        return [(module, found[1]) for module in ("builtins", *(["numpy"] if "ndarray" in scope else []))]
    return []


def _is_position_in_series(error: KeyError, frames: list[FrameType]) -> bool:
    """Until pandas 3, `row[0]` fell back on the position when the labels were not numbers."""
    if not (error.args and isinstance(error.args[0], int)):
        return False
    owners = [frame.f_locals["self"] for frame in frames if "self" in frame.f_locals]
    return any(type(owner).__name__ == "Series" and owner.index.dtype.kind == "O" for owner in owners)
