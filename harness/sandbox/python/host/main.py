"""Starts either a fork server or, where there can be none, one worker on standard input and output."""

import json
import os
import sys

from . import launcher
from .channel import WatchfulChannel, take_descriptor
from .libraries import Libraries
from .worker import serve, silence_standard_streams


def main() -> None:
    settings = json.loads(sys.argv.pop())
    private = [settings["packageRoot"], os.getcwd()]
    os.chdir(os.sep)
    keep_only_variables(settings["keptVariables"])
    if settings["forks"]:
        # These need Linux even to be imported.
        from .confinement import Confinement
        from .server import Server

        libraries = Libraries(settings["allowedImports"], settings["forbidden"], draws=settings["draws"])
        Server(libraries, Confinement(libraries, private)).serve()
    else:
        channel = WatchfulChannel(take_descriptor(0), take_descriptor(1))
        os.dup2(2, 1)
        libraries = Libraries(settings["allowedImports"], settings["forbidden"], draws=settings["draws"])
        libraries.preload(settings["preload"])
        launcher.tell(pid=os.getpid(), missing=libraries.missing)
        silence_standard_streams()
        serve(channel, libraries, confined=False)


def keep_only_variables(names: list[str]) -> None:
    for name in set(os.environ) - set(names):
        del os.environ[name]
