"""On a lab's small tables, half of scikit-learn's time goes on checks whose answers it has just given.

Each memo only repeats what the library itself answered to a like question, and never an error. A function
that this version lacks is left out.
"""

from __future__ import annotations

import contextlib
import functools
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..aliases import Function
from ..rebinding import rebind

_PLAIN = frozenset((np.ndarray, type(None)))
_SCALARS = frozenset((bool, int, float, str, type(None), np.float64, np.int64))
_MOST_ANSWERS = 1000


def _same_for_any_array(ask: Function) -> Function:
    """For questions such as whether a value is a DataFrame."""
    answer = functools.cache(lambda: ask(np.ones(1)))

    def remembered(*args: object, **options: object) -> object:
        is_array = len(args) == 1 and type(args[0]) is np.ndarray and not options
        return answer() if is_array else ask(*args, **options)

    return remembered


def _namespaces(ask: Function) -> Function:
    """Which array library, and which device, some values belong to."""
    answers: dict[object, object] = {}
    settings = sys.modules["sklearn"].get_config

    def remembered(*values: object, **options: object) -> object:
        kinds = (*map(type, values),)
        if options.keys() - {"xp"} or not _PLAIN.issuperset(kinds) or settings().get("array_api_dispatch"):
            return ask(*values, **options)
        if (key := (kinds, options.get("xp"))) not in answers:
            answers[key] = ask(*values, **options)
        return answers[key]

    return remembered


def _parameters(validate: Function) -> Function:
    """A setting that met its constraint once meets it again. An array meets one by its type."""
    # Each table of constraints is held, so that no other comes to have its id.
    met: dict[int, tuple[object, set[object]]] = {}

    def remembered(
        parameter_constraints: object, params: dict[str, object], *args: object, **options: object
    ) -> None:
        if len(met) > _MOST_ANSWERS:
            met.clear()
        known = met.setdefault(id(parameter_constraints), (parameter_constraints, set()))[1]
        keys = {
            name: (name, kind, value if kind in _SCALARS else None)
            for name, value in params.items()
            if (kind := type(value)) in _SCALARS or kind is np.ndarray
        }
        if fresh := {name: value for name, value in params.items() if keys.get(name) not in known}:
            validate(parameter_constraints, fresh, *args, **options)
            if len(known) < _MOST_ANSWERS:
                known.update(keys.values())

    return remembered


def _arrays(check: Function) -> Function:
    """Finite numbers that passed unchanged, or as a plain copy, show that as many or more like them do."""
    passed: dict[object, tuple[tuple[int, ...], bool]] = {}

    def remembered(array: Any, *args: object, estimator: object = None, **options: Any) -> Any:
        is_plain = type(array) is np.ndarray and array.ndim and array.dtype.kind in "fi" and not args
        if not is_plain or options.get("ensure_non_negative") or not np.isfinite(array).all():
            return check(array, *args, estimator=estimator, **options)
        settings = [(list, *value) if type(value) is list else value for value in options.values()]
        key = (array.dtype, array.ndim, array.flags.num, *options, *settings)
        try:
            least, copies = passed[key]
            if all(map(operator.ge, array.shape, least)):
                return array.copy("K") if copies else array
        except (KeyError, TypeError):
            pass
        result = check(array, estimator=estimator, **options)
        is_copy = result.flags.owndata and (result.dtype, result.strides) == (array.dtype, array.strides)
        if result is array or (is_copy and array.flags.forc):
            with contextlib.suppress(TypeError):
                passed[key] = array.shape, result is not array
        return result

    return remembered


_MEMOS: dict[tuple[str, str], Callable[[Function], Function]] = {
    ("validation", "check_array"): _arrays,
    ("validation", "_get_feature_names"): _same_for_any_array,
    ("validation", "_nw_into_df_or_series"): _same_for_any_array,
    ("_dataframe", "is_df_or_series"): _same_for_any_array,
    ("_array_api", "get_namespace_and_device"): _namespaces,
    ("_param_validation", "validate_parameter_constraints"): _parameters,
}


@functools.cache
def install() -> None:
    """Once `sklearn.base` is loaded. Modules that load later import the memos in their originals' place."""
    modules = [vars(module) for name, module in sys.modules.items() if name.startswith("sklearn.") and module]
    memos = {
        function: functools.wraps(function)(memo(function))
        for (module, name), memo in _MEMOS.items()
        if (function := getattr(sys.modules.get(f"sklearn.utils.{module}"), name, None))
    }
    rebind(list(memos), memos.__getitem__, modules)

    # It reads a function's signature at each call, and a class's at each look at an estimator's settings.
    checks = vars(sys.modules.get("sklearn.utils._param_validation", object))
    if "signature" in checks:
        checks["signature"] = functools.lru_cache(_MOST_ANSWERS)(checks["signature"])
    base = sys.modules["sklearn.base"].BaseEstimator
    if read := getattr(vars(base).get("_get_param_names"), "__func__", None):
        names: Function = functools.lru_cache(_MOST_ANSWERS)(lambda kind, _constructor: read(kind))
        base._get_param_names = classmethod(lambda kind: list(names(kind, kind.__init__)))
