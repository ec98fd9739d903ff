"""Routes scikit-learn's fits, predictions, scores and splits through an observer, while there is one."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..aliases import Function

#: Receives the name, the object if it is a method, the library's own function, and the arguments.
Hook = Callable[[str, Any, Function, tuple[Any, ...], dict[str, Any]], Any]

PREDICTING = ("predict", "predict_proba", "predict_log_proba", "decision_function")
FITTING = ("fit", "partial_fit")
TRANSFORMING = ("transform", "fit_transform")
#: The functions that fit and score on folds, and take the table second.
SEARCHING = re.compile(r"cross_val|(validation|learning)_curve")
INSPECTING = ("permutation_importance", "partial_dependence", "permutation_test_score")
SPLITTING = "train_test_split"
#: Their splits follow the data, or a generator that the program may have seeded from the clock.
_SPLITTER = re.compile(r"ShuffleSplit$|^(Stratified|Group)\w*KFold$")
_METRIC = re.compile(r"_(score|error|loss|report|matrix|curve|deviance|support|corrcoef)$")
_MODULES = ("sklearn.model_selection", "sklearn.inspection", "sklearn.metrics")

_hooks: list[Hook] = []
_seen: set[object] = set()


class Watched:
    """Some of these methods are descriptors themselves, which exist only for some settings."""

    def __init__(self, name: str, original: Any) -> None:
        self._name = name
        self._original = original

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        method = self._original.__get__(instance, owner)
        if instance is None or not _hooks:
            return method

        @functools.wraps(method)
        def watched(*args: Any, **kwargs: Any) -> Any:
            return _hooks[0](self._name, instance, method, args, kwargs)

        return watched


def start(hook: Hook) -> None:
    _hooks.append(hook)


def watch_loaded() -> None:
    """A fork server does this ahead for the modules that it has loaded."""
    base = getattr(sys.modules.get("sklearn.base"), "BaseEstimator", None)
    for estimator in _descendants(base) if base else ():
        for kind in estimator.__mro__:
            _watch_methods(kind, (*FITTING, *PREDICTING, *TRANSFORMING, "score"))
    for module in (sys.modules[name] for name in _MODULES if name in sys.modules and name not in _seen):
        _seen.add(module.__name__)
        for name, value in list(vars(module).items()):
            is_metric = module.__name__ == "sklearn.metrics" and _METRIC.search(name)
            if isinstance(value, type) and _SPLITTER.search(name):
                value.split = Watched("split", value.split)  # type: ignore[attr-defined]
            elif callable(value) and (is_metric or SEARCHING.match(name) or name in (*INSPECTING, SPLITTING)):
                # In both places, or it could not be pickled.
                vars(module)[name] = vars(sys.modules[value.__module__])[name] = _watching(name, value)


def _descendants(kind: type) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def _watch_methods(kind: type, names: tuple[str, ...]) -> None:
    if kind not in _seen and kind.__module__.partition(".")[0] in (
        "sklearn",
        "imblearn",
        "xgboost",
        "lightgbm",
    ):
        _seen.add(kind)
        for name in names:
            if hasattr(vars(kind).get(name), "__get__"):
                setattr(kind, name, Watched(name, vars(kind)[name]))


def _watching(name: str, function: Function) -> Function:
    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        return _hooks[0](name, None, function, args, kwargs) if _hooks else function(*args, **kwargs)

    return watched
