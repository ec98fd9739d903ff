"""Starts either a fork server or, where there can be none, one worker on standard input and output.

It may be started before the lab is known, so the lab's rules come as the first line of its input.
"""

import importlib
import json
import os
import sys
import warnings
from typing import NoReturn

from . import launcher
from .aliases import Message
from .channel import WatchfulChannel, take_descriptor
from .confinement.readable import module_paths
from .libraries.allowed import Libraries, load_ahead
from .worker import serve, silence


def main() -> None:
    start = json.loads(sys.argv.pop())
    private = [start["packageRoot"], os.getcwd()]
    os.chdir(os.sep)
    warnings.simplefilter("ignore")
    (serve_many if start["forks"] else serve_alone)(start, private)


def serve_many(start: Message, private: list[str]) -> NoReturn:
    # These need Linux even to be imported.
    from .confinement.linux import Confinement
    from .server import Server

    keep_only_variables(start["keptVariables"])
    load_ahead(start["ahead"])
    libraries = libraries_for(json.loads(sys.stdin.buffer.readline() or os._exit(0)))
    Server(libraries, Confinement(libraries, private)).serve()


def serve_alone(start: Message, private: list[str]) -> NoReturn:
    reading, writing = take_descriptor(0), take_descriptor(1)
    # On Windows, scipy's Fortran runtime examines standard input as it loads, and would wait behind the
    # channel's thread if that were reading the same pipe (numpy issue 24290).
    silence(0)
    os.dup2(2, 1)
    channel = WatchfulChannel(reading, writing)
    load_ahead(start["ahead"])
    rules = channel.receive()
    libraries = libraries_for(rules)
    libraries.preload(rules["preload"])
    # Not sooner, since on Windows matplotlib has only these to find a home by, and conda its libraries.
    keep_only_variables(start["keptVariables"])
    if rules["seatbelt"]:
        from .confinement import seatbelt

        if obstacle := seatbelt.enter(module_paths(libraries, private)):
            launcher.tell(obstacle=obstacle)
            os._exit(1)
    launcher.tell(pid=os.getpid(), missing=libraries.missing)
    # The descriptor of standard input leads nowhere already, and Seatbelt lets nothing be opened for writing.
    for descriptor in (1, 2):
        os.dup2(0, descriptor)
    serve(channel, libraries, confined=rules["seatbelt"])


def libraries_for(rules: Message) -> Libraries:
    if rules["drawing"]:
        # Only whole programs need it, and a confined worker can import none of our modules.
        importlib.import_module(".programs.whole_program", __package__)
    return Libraries(rules)


def keep_only_variables(names: list[str]) -> None:
    for name in set(os.environ) - set(names):
        del os.environ[name]
