"""Writes the public names that one Python's libraries have and another's lack.

    python3 changed-names.py OLDEST_PYTHON ... NEWEST_PYTHON > host/libraries/changed-names.txt

A line holds a library, - for removed or + for added, a module, class or function(), and its names.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import subprocess
import sys
import warnings
from collections import defaultdict

MODULES = {
    "python": """builtins abc bisect collections contextlib copy csv dataclasses datetime enum fractions
        functools heapq itertools math operator pathlib random statistics string time typing warnings""",
    "numpy": ". linalg random fft polynomial typing lib.stride_tricks",
    "scipy": ". integrate interpolate linalg ndimage optimize signal sparse spatial.distance special stats",
    "pandas": ".",
    "sklearn": """base cluster compose datasets decomposition dummy ensemble feature_selection impute
        kernel_ridge linear_model metrics model_selection neighbors neural_network pipeline preprocessing svm
        tree utils utils.validation""",
}
WHOLE_MODULES = """annotationlib cgi compression distutils imp parser pipes tomllib numpy.exceptions
    numpy.dtypes numpy.strings numpy.dual numpy.lib.function_base numpy.lib.polynomial sklearn.frozen
""".split()
#: The classes whose attributes are listed. Of others, only the arguments are.
CLASSES = """int float str Fraction Random Counter Path ndarray matrix Generator DataFrame Series Index
    PolynomialFeatures OneHotEncoder StandardScaler Pipeline ColumnTransformer csr_matrix""".split()


def public(owner: object) -> dict[str, object]:
    members = {}
    for name in dir(owner):
        with contextlib.suppress(Exception):
            members[name] = getattr(owner, name)
    return {name: value for name, value in members.items() if name[0] != "_"}


def survey() -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)

    def add_arguments(library: str, members: dict[str, object]) -> None:
        for name, value in members.items():
            # These have only lately begun to state their arguments.
            if type(value).__name__ == "ufunc":
                continue
            with contextlib.suppress(Exception):
                parameters = inspect.signature(value).parameters.values()  # type: ignore[arg-type]
                keywords = (p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY))
                found[f"{library} {name}()"].update(keywords)

    for library, parts in MODULES.items():
        for part in parts.split():
            path = part if library == "python" else f"{library}.{part}".rstrip(".")
            with contextlib.suppress(ImportError):
                members = public(importlib.import_module(path))
                listed = (name for name, value in members.items() if not inspect.ismodule(value))
                found[f"{library} {path}"].update(listed)
                found[f"{library} import"].add(path)
                add_arguments(library, members)
                for name in set(CLASSES) & members.keys():
                    if inspect.isclass(kind := members[name]):
                        found[f"{library} {'numpy.ndarray' if name == 'ndarray' else name}"].update(
                            public(kind)
                        )
                        add_arguments(library, public(kind))
    for path in WHOLE_MODULES:
        with contextlib.suppress(ImportError):
            importlib.import_module(path)
            found[f"{path.partition('.')[0] if '.' in path else 'python'} import"].add(path)
    return {owner: sorted(names) for owner, names in found.items()}


def compare(pythons: list[str]) -> None:
    surveys = [json.loads(subprocess.check_output([python, "-I", __file__])) for python in pythons]
    for key in sorted({key for each in surveys for key in each}):
        library, owner = key.split()
        versions = [set(each[key]) for each in surveys if key in each]
        changed = set.union(*versions) - set.intersection(*versions)
        for sign, names in (("-", changed - versions[-1]), ("+", changed & versions[-1])):
            if names:
                print(library, sign, f"{owner}:", *sorted(names))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:]:
        compare(sys.argv[1:])
    else:
        print(json.dumps(survey()))
