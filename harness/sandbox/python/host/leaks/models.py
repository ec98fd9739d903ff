"""What can be told of a scikit-learn estimator from outside."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

#: Kept on the estimator, so that its copies have it too, while its unfitted clones do not.
FIT = "_labgrade_fit"


def is_model(estimator: Any) -> bool:
    base = sys.modules["sklearn.base"]
    with contextlib.suppress(Exception):
        return bool(base.is_classifier(estimator) or base.is_regressor(estimator))
    return False


def with_parts(model: Any) -> Iterator[Any]:
    """The model, and those inside it that its fit has fitted, which a program may take out and use."""
    yield model
    own = vars(model)
    inner = [own.get(name) for name in ("best_estimator_", "estimator_", "regressor_")]
    for part in (*inner, own["steps"][-1][1] if own.get("steps") else None):
        if hasattr(part, "get_params"):
            yield from with_parts(part)


def chooses_by_scores(model: Any) -> bool:
    return type(model).__name__.endswith("SearchCV")


def settings_of(model: Any) -> str:
    return _described([model, getattr(model, "best_params_", None)], depth=8)


def _described(value: Any, depth: int) -> str:
    """The same in every process, so without addresses or the state of a generator."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if value is None or isinstance(value, (str, int, float)):
        return repr(value)
    if depth and isinstance(value, (list, tuple, dict)):
        items = value.items() if isinstance(value, dict) else value
        return f"[{','.join(_described(item, depth - 1) for item in items)}]"
    if depth and hasattr(value, "get_params") and not isinstance(value, type):
        return type(value).__name__ + _described(value.get_params(deep=False), depth - 1)
    return type(value).__name__
