"""A model's predictions, made to say when they are held against the truth, or made worse on purpose."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

_COMPARISONS = (np.subtract, np.equal, np.not_equal)
#: How many of their own deviations fully spoilt numbers are moved by.
SPOILING = 4.0


class Predictions(np.ndarray):
    """What is computed from them stays one of them, until it is compared with another array."""

    use: int
    on_comparison: Callable[[int, tuple[Any, ...]], None]

    def __array_finalize__(self, source: Any) -> None:
        self.use = getattr(source, "use", -1)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        result = np.asarray(result)
        function, operands = context[:2] if context else (None, ())
        others = [each for each in operands[:2] if not isinstance(each, Predictions)]
        if function in _COMPARISONS and others and np.size(others[0]) == self.size > 1:
            Predictions.on_comparison(self.use, operands[:2])
            return result
        return marked(result, self.use) if result.ndim else result[()]


def marked(values: Any, use: int) -> Any:
    if not isinstance(values, np.ndarray):
        return values
    predictions = values.view(Predictions)
    predictions.use = use
    return predictions


def spoilt(values: Any, method: str, model: Any, severity: float) -> Any:
    """Worse by any measure, the more so as the severity goes from 0 to 1."""
    values = np.array(values)
    classes = getattr(model, "classes_", None)
    if classes is None:
        return values + SPOILING * severity * (np.std(values) or 1)
    rows = np.argsort(np.arange(len(values)) * 0.618 % 1)[: round(severity * len(values))]
    if method == "predict":
        values[rows] = np.roll(classes, 1)[np.searchsorted(classes, values[rows])]
    else:
        values[rows] = np.roll(values[rows], 1, axis=1) if values.ndim > 1 else -values[rows]
    return values
