"""Makes an experiment's fits cheap. Where rows go does not depend on a forest's size or a search's."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from ..aliases import Function

ROUNDS = 4
_ITERATIVE = ("sklearn.ensemble", "sklearn.neural_network", "xgboost", "lightgbm")
_SEARCHERS = ("sklearn.model_selection._search", "sklearn.model_selection._validation")


@contextlib.contextmanager
def few_rounds(estimator: Any) -> Iterator[None]:
    """It has its own settings again after the fit. A warm start needs the true count of rounds."""
    own = vars(estimator)
    is_capped = type(estimator).__module__.startswith(_ITERATIVE) and not own.get("warm_start")
    counts = {name: own[name] for name in ("n_estimators", "max_iter") if is_capped and own.get(name)}
    own.update({name: min(count, ROUNDS) for name, count in counts.items()})
    try:
        yield
    finally:
        own.update(counts)


@contextlib.contextmanager
def few_trials() -> Iterator[None]:
    """Only a search's first and last settings are tried, on one fold. The others get the first's results."""
    results: dict[object, Any] = {}

    def remembering(fit_and_score: Function) -> Function:
        def trial(estimator: Any, *args: Any, **kwargs: Any) -> Any:
            position, count = kwargs.get("candidate_progress") or (None, None)
            setting = repr(kwargs.get("parameters")) if count is None else position == count - 1
            if (key := (type(estimator), setting)) not in results:
                results[key] = fit_and_score(estimator, *args, **kwargs)
            return dict(results[key])

        return trial

    modules = [vars(sys.modules[name]) for name in _SEARCHERS if name in sys.modules]
    originals = [(module, module["_fit_and_score"]) for module in modules if "_fit_and_score" in module]
    for module, original in originals:
        module["_fit_and_score"] = remembering(original)
    try:
        yield
    finally:
        for module, original in originals:
            module["_fit_and_score"] = original
