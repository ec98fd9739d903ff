"""Records a program's outermost uses of scikit-learn, for `programs/leaks/trace.ts`. It judges nothing."""

from __future__ import annotations

import ast
import contextlib
import copy
import json
from collections import Counter
from typing import Any

import numpy as np

from ..aliases import Function, Message, Namespace
from ..channel import Channel
from ..frames import PACKAGE, current_location
from . import watching
from .models import FIT, chooses_by_scores, is_model, settings_of, with_parts
from .predictions import Predictions, marked, spoilt
from .sketches import Sketches, digest, numbers_of
from .statistics_sites import Statistics
from .thrift import few_rounds, few_trials
from .watching import FITTING, PREDICTING, SEARCHING, TRANSFORMING

EVENTS = 10_000
SPLIT_ROWS = 200_000
PIECE = 1 << 20


class Observer:
    def __init__(self, orders: Message) -> None:
        self._spoil: dict[str, float] = orders.get("spoil", {})
        self._replays: list[Message] = orders.get("splits", [])
        self._traced: list[Message] = orders.get("statisticsFor", [])
        self._statistics = Statistics()
        self._is_thrifty: bool = orders.get("isThrifty", False)
        self._sketches = Sketches()
        self._events: list[Message] = []
        self._splits: list[Message] = []
        self._split_rows = 0
        self._visits: Counter[str] = Counter()
        self._uses_by_output: dict[str, int] = {}
        self._last_use = -1
        self._is_whole = True
        self._is_inside = self._is_predicting = False
        self._severity: float | None = None
        self._first_settings: str | None = None

    def install(self) -> None:
        Predictions.on_comparison = self._on_comparison
        watching.start(self._on_call)

    def before(self, statement: ast.stmt, filename: str) -> None:
        if self._traced:
            self._statistics.instrument(statement, filename)

    def after_failure(self, statement: ast.stmt, location: Message, namespace: Namespace) -> None:
        """It might have used a model if it calls such a method, or any of the program's own functions."""
        for function in (node.func for node in ast.walk(statement) if isinstance(node, ast.Call)):
            called = namespace.get(getattr(function, "id", ""))
            is_own = getattr(called, "__module__", "").partition(".")[0] in ("__main__", PACKAGE)
            if is_own or getattr(function, "attr", None) in (*FITTING, *PREDICTING, "score"):
                self._add({"kind": "failure", "key": "", "location": location})
                return

    def send(self, channel: Channel) -> None:
        statistics = self._statistics.feeding(self._traced) if self._traced else []
        record = {"events": self._events, "splits": self._splits, "statistics": statistics}
        text = json.dumps({**record, "tables": self._sketches.describe(), "isWhole": self._is_whole})
        for start in range(0, len(text), PIECE):
            channel.send({"type": "observed", "text": text[start : start + PIECE]})

    def _on_call(
        self, name: str, owner: Any, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if self._is_inside:
            return self._call(name, owner, function, args, kwargs)
        event = self._event(name)
        if name == watching.SPLITTING:
            # Its parts may be harder to tell than the whole. The splitter inside it is observed by itself.
            with contextlib.suppress(Exception):
                whole = self._sketches.add(args[0])
                self._add({"kind": "transform", **event, "table": whole, "output": whole})
            return function(*args, **kwargs)
        # How many numbers the library draws may depend on the data. The program's next ones must not.
        generator = np.random.get_state()
        self._is_inside, self._severity, self._first_settings = True, self._spoil.get(event["key"]), None
        try:
            if name == "split":
                return iter(self._split(owner, args, kwargs))
            table = self._sketch_input(name, owner, args, kwargs)
            with few_trials() if self._is_thrifty else contextlib.nullcontext():
                result = self._call(name, owner, function, args, kwargs)
            try:
                return self._record({**event, **table}, name, owner, result, [*args, *kwargs.values()])
            except Exception:
                self._is_whole = False
                return result
        finally:
            self._is_inside = False
            np.random.set_state(generator)
            np.random.seed(np.random.randint(1 << 31))

    def _call(
        self, name: str, owner: Any, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if name == "fit" and self._is_thrifty:
            with few_rounds(owner):
                return function(*args, **kwargs)
        if self._severity is None or name not in PREDICTING or self._is_predicting:
            return function(*args, **kwargs)
        self._is_predicting = True
        try:
            values = function(*args, **kwargs)
        finally:
            self._is_predicting = False
        # Within one search, the first setting and the others are spoilt in opposite measure.
        settings = settings_of(owner)
        self._first_settings = self._first_settings or settings
        severity = self._severity if settings == self._first_settings else 1 - self._severity
        with contextlib.suppress(Exception):
            return spoilt(values, name, owner, severity)
        return values

    def _event(self, name: str) -> Message:
        """Its key is the same in a run that gets there by another way."""
        location = current_location() or {"file": "", "line": 1}
        site = f"{location['file']}:{location.get('cell', '')}:{location['line']}:{name}"
        self._visits[site] += 1
        return {"key": f"{site}#{self._visits[site]}", "location": location}

    def _sketch_input(self, name: str, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Message:
        """Before the call, which may change it in place."""
        if owner is None and not SEARCHING.match(name):
            return {}
        rest = args[1:] if owner is None else args
        with contextlib.suppress(Exception):
            table = {
                "table": self._sketches.add(rest[0] if rest else kwargs.get("X", kwargs.get("raw_documents")))
            }
            if name in FITTING and is_model(owner):
                table["targets"] = self._sketches.add(rest[1] if len(rest) > 1 else kwargs["y"])
            return table
        return {}

    def _record(self, event: Message, name: str, owner: Any, result: Any, values: list[Any]) -> Any:
        if owner is None and not SEARCHING.match(name):
            if name not in watching.INSPECTING:
                self._add_score(event, values[:2], by_hand=False)
        elif "table" not in event:
            self._is_whole = self._is_whole and not is_model(owner)
        elif owner is None:
            self._add({"kind": "search", **event})
        elif name in TRANSFORMING:
            self._add({"kind": "transform", **event, "output": self._sketches.add(result, is_output=True)})
        elif name in FITTING and "targets" in event:
            self._add_fit(event, owner, continues=name == "partial_fit")
        elif name not in FITTING and is_model(owner):
            return self._add_use(event, name, owner, result)
        return result

    def _add_fit(self, event: Message, model: Any, *, continues: bool) -> None:
        settings = digest(np.frombuffer(settings_of(model).encode(), np.uint8))
        fit = {"model": type(model).__name__, "settings": settings, "searches": chooses_by_scores(model)}
        if (continues or getattr(model, "warm_start", False)) and FIT in vars(model):
            fit["continues"] = vars(model)[FIT]
        index = self._add({"kind": "fit", **event, **fit})
        for part in with_parts(model):
            vars(part)[FIT] = index

    def _add_use(self, event: Message, name: str, model: Any, result: Any) -> Any:
        use = {"fit": vars(model).get(FIT, -1), "method": name}
        self._last_use = self._add({"kind": "use", **event, **use})
        if name == "score":
            return result
        self._uses_by_output[digest(numbers_of(result))] = self._last_use
        return marked(result, self._last_use)

    def _on_comparison(self, use: int, operands: tuple[Any, ...]) -> None:
        if not self._is_inside:
            with contextlib.suppress(Exception):
                self._add_score(self._event("by hand"), list(operands), by_hand=True, use=use)

    def _add_score(self, event: Message, pair: list[Any], *, by_hand: bool, use: int = -1) -> None:
        """Predictions that have lost their mark are known by their values, or else are taken for the last."""
        with contextlib.suppress(Exception):
            numbers = [numbers_of(values) for values in pair]
            known = [use, *(getattr(values, "use", -1) for values in pair if isinstance(values, Predictions))]
            use = max(known)
            if use < 0:
                use = max(self._uses_by_output.get(digest(values), -1) for values in numbers)
            score = {
                "use": use if use >= 0 else self._last_use,
                "isGuess": use < 0,
                "byHand": by_hand,
                "rows": len(pair[0]),
                "labels": [digest(np.sort(values)) for values in numbers if len(np.unique(values)) == 2],
            }
            self._add({"kind": "score", **event, **score})

    def _add(self, event: Message) -> int:
        if len(self._events) >= EVENTS:
            self._is_whole = False
            return -1
        self._events.append(event)
        return len(self._events) - 1

    def _split(self, splitter: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        """A copy does the splitting, so that a replay leaves the program's generators just as this does."""
        rows = np.shape(args[0] if args else kwargs["X"])[0]
        replay = self._replays.pop(0) if self._replays else {}
        if replay.get("rows") == rows:
            return [tuple(np.array(part, dtype=int) for part in fold) for fold in replay["folds"]]
        folds = list(copy.deepcopy(splitter).split(*args, **kwargs))
        self._split_rows += rows * len(folds)
        if self._split_rows <= SPLIT_ROWS:
            self._splits.append({"rows": rows, "folds": [[part.tolist() for part in fold] for fold in folds]})
        return folds
