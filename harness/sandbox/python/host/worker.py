"""Serves one submission: loads it, then calls its steps."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from . import launcher
from .aliases import Function, Message, Namespace
from .calls.conditioning import watching_solvers
from .calls.replays import replay
from .calls.rewrites import interrupted_soon, rewritten
from .calls.scenarios import Scenarios, Work, line_in_checks
from .calls.stand_ins import StandIns, carried
from .calls.steps import Steps
from .calls.stubs import is_stubs_error
from .calls.tracing import Tracer
from .calls.variables import watching_variables
from .channel import Channel
from .frames import describe, location_of, own_code
from .libraries.allowed import Libraries
from .loading.imports import Importer
from .loading.loader import Loader
from .loading.sources import Sources
from .loading.statements import settle
from .surroundings.printing import Printer
from .surroundings.setting import Surroundings, fix_entropy
from .values.arguments import build_argument, may_be_list
from .values.boxes import GIVEN_CLASSES, unbox
from .values.decoy import Witness, converters_keeping_decoys
from .values.shapes import ANY, Shape


def silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def serve(channel: Channel, libraries: Libraries, *, confined: bool) -> NoReturn:
    # From here on garbage is collected, but not looked for among the libraries.
    gc.freeze()
    gc.enable()
    channel.send({"type": "ready", "confined": confined})
    try:
        worker = Worker(channel, libraries, channel.receive())
        while True:
            worker.run(channel.receive())
    except MemoryError:
        launcher.exit_out_of_memory()


class Worker:
    def __init__(self, channel: Channel, libraries: Libraries, request: Message) -> None:
        self._channel = channel
        self._signatures: dict[str, Message] = {step["name"]: step for step in request["signatures"]}
        self._step = ""
        self._request: Message = {}
        self._replaced: list[str] = []
        self._stand_ins = StandIns(channel)
        self._tracer = Tracer(channel)
        self._called: dict[str, None] = {}
        self._sightings: list[Message] = []
        self._sources = Sources(request["code"])
        self._steps = Steps(request["signatures"], self._on_step_call)
        self._importer = Importer(self._sources, libraries)
        self._scenarios = Scenarios(self._importer.import_for_checks)
        GIVEN_CLASSES.install([file["path"] for file in request["given"]], self._importer.import_for_checks)
        self._printer = Printer(channel, request["printBudget"])
        kind = Loader
        if "main" in request:
            from .programs.whole_program import WholeProgram

            kind = WholeProgram
        loader = kind(request, channel, self._sources, self._importer, self._steps)
        self._printer.install()
        self._importer.install()
        surroundings = Surroundings(request, channel, loader.note)
        surroundings.install()
        loader.prepare(libraries, surroundings.disk)
        self._reply(loader.load())

    def run(self, request: Message) -> None:
        self._step, self._replaced = request["step"], request["standIns"]
        self._tracer.begin(request.get("tracing"), self._namespaces())
        self._stand_ins.unseen_results.pop(self._step, None)
        self._request = request
        if "printBudget" in request:
            self._printer.allow(request["printBudget"])
        parameters = [] if "scenario" in request else self._signatures[self._step]["parameters"]
        has_list_form = any(may_be_list(parameter["shape"]) for parameter in parameters)
        for index, values in enumerate(request["calls"]):
            if "seeds" in request:
                fix_entropy(request["seeds"][index])
            self._called = {}
            self._stand_ins.exceeded = {}
            witness = Witness(self._steps.location_outside_helpers)
            reply = self._attempt(values, witness, prefer_lists=False)
            if has_list_form and reply["outcome"]["kind"] == "threw":
                retry = self._attempt(values, witness, prefer_lists=True)
                reply = retry if retry["outcome"]["kind"] == "returned" else reply
            if self._called:
                reply["outcome"]["called"] = list(self._called)
            if self._stand_ins.exceeded:
                reply["outcome"]["beyondStandIn"] = list(self._stand_ins.exceeded)
            if self._sightings:
                reply["outcome"]["sightings"] = self._sightings
            if witness.first_read:
                reply["outcome"]["decoyRead"] = witness.first_read
            self._reply(reply)

    def _reply(self, message: Message) -> None:
        self._printer.send_unfinished_line()
        self._channel.send(message)

    def _attempt(self, values: list[Any], witness: Witness, *, prefer_lists: bool) -> Message:
        step, request = self._step, self._request
        if "scenario" in request:
            scenario = request["scenario"]
            work = [Work(self._steps.namespaces)] if scenario["takesWork"] else []
            return self._call(lambda: self._scenarios.function(scenario)(*work, *unbox(values)), ANY)
        if request.get("replays"):
            return self._call(lambda: replay(self._function(), values), None)
        signature = self._signatures[step]
        args, keywords, has_decoy = [], {}, False
        for value, parameter in zip(values, signature["parameters"]):
            argument = build_argument(value, parameter["shape"], prefer_lists=prefer_lists)
            if field := parameter.get("decoyField"):
                argument[field], has_decoy = witness.disguise(argument[field]), True
            if parameter.get("isKeyword"):
                keywords[parameter["name"]] = argument
            else:
                args.append(argument)
        with converters_keeping_decoys(self._namespaces()) if has_decoy else contextlib.nullcontext():
            return self._call(lambda: self._function()(*args, **keywords), signature["returns"])

    def _namespaces(self) -> list[Namespace]:
        return [vars(sys.modules[name]) for name in self._sources.modules if name in sys.modules]

    def _function(self) -> Function:
        if self._step not in self._steps.found:
            raise NameError(f"{self._step} is not defined")
        return self._steps.found[self._step]

    def _call(self, call: Callable[[], object], shape: Shape | None) -> Message:
        """Without a shape, the result is ready to travel."""
        watcher: contextlib.AbstractContextManager[list[float]] = contextlib.nullcontext([])
        if self._request.get("watchesSolvers"):
            watcher = watching_solvers(self._namespaces())
        elif "rewrites" in self._request:
            watcher = self._rewritten()
        self._sightings = []
        try:
            with watcher as factors:
                result = settle(call())
            parts = carried(result, shape) if shape else {"value": result}
            outcome = {"kind": "returned", "value": parts.pop("value")}
            if factors:
                outcome["amplification"] = max(factors)
            return {"type": "outcome", "outcome": outcome, **parts}
        except BaseException as error:
            if "rewrites" in self._request:
                return {"type": "outcome", "outcome": {"kind": "threw", "message": type(error).__name__}}
            if isinstance(error, MemoryError):
                raise
            self._importer.exit_if_library_is_to_blame(error)
            stub = {"isStub": True} if is_stubs_error(error, self._steps.found.get(self._step)) else {}
            return {"type": "outcome", "outcome": {"kind": "threw", **self._locate(error), **stub}}

    @contextlib.contextmanager
    def _rewritten(self) -> Iterator[list[float]]:
        with rewritten(self._request["rewrites"], self._namespaces()) as codes:
            is_watched = self._request.get("watchesVariables")
            with watching_variables(codes, self._sightings) if is_watched else interrupted_soon():
                yield []

    def _locate(self, error: BaseException) -> Message:
        """A call with the wrong number of arguments fails before any line runs, so it gets the `def` line."""
        if code := own_code(self._steps.found.get(self._step)):
            return {"location": location_of(code.co_filename, code.co_firstlineno), **describe(error)}
        return {**line_in_checks(error), **describe(error)}

    def _on_step_call(
        self, step: str, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> object:
        if step == self._step:
            return function(*args, **kwargs)
        self._called[step] = None
        if step in self._replaced:
            return self._stand_ins.call(self._signatures[step], function, args, kwargs)
        result = self._stand_ins.unseen_results[step] = function(*args, **kwargs)
        return result
