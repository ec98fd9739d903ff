"""Starts either a fork server or, where there can be none, one worker on standard input and output."""

import json
import os
import sys
from typing import Any, NoReturn

from . import launcher
from .channel import WatchfulChannel, take_descriptor
from .confinement.readable import module_paths
from .libraries.allowed import Libraries
from .worker import serve


def main() -> None:
    settings = json.loads(sys.argv.pop())
    private = [settings["packageRoot"], os.getcwd()]
    os.chdir(os.sep)
    if settings["forks"]:
        keep_only_variables(settings["keptVariables"])
        # These need Linux even to be imported.
        from .confinement.linux import Confinement
        from .server import Server

        libraries = Libraries(settings["allowedImports"], settings["forbidden"], draws=settings["draws"])
        Server(libraries, Confinement(libraries, private)).serve()
    else:
        serve_alone(settings, private)


def serve_alone(settings: dict[str, Any], private: list[str]) -> NoReturn:
    reading, writing = take_descriptor(0), take_descriptor(1)
    # On Windows, scipy's Fortran runtime examines standard input as it loads, and would wait behind the
    # channel's thread if that were reading the same pipe (numpy issue 24290).
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    channel = WatchfulChannel(reading, writing)
    libraries = Libraries(settings["allowedImports"], settings["forbidden"], draws=settings["draws"])
    libraries.preload(settings["preload"])
    # Not sooner, since on Windows matplotlib has only these to find a home by, and conda its libraries.
    keep_only_variables(settings["keptVariables"])
    if settings["seatbelt"]:
        from .confinement import seatbelt

        if obstacle := seatbelt.enter(module_paths(libraries, private)):
            launcher.tell(obstacle=obstacle)
            os._exit(1)
    launcher.tell(pid=os.getpid(), missing=libraries.missing)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
    serve(channel, libraries, confined=settings["seatbelt"])


def keep_only_variables(names: list[str]) -> None:
    for name in set(os.environ) - set(names):
        del os.environ[name]
