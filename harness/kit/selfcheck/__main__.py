"""`python -m selfcheck`: the kit's command line, on this interpreter."""

import subprocess
import sys

from .grader import command_for, environment
from .kit import SelfCheckError

GRADER_FAILED = 2
INTERRUPTED = 130

try:
    command = [*command_for("check.js"), "--python", sys.executable, *sys.argv[1:]]
    sys.exit(subprocess.call(command, env={**environment(), "LABGRADE_COMMAND": "python -m selfcheck"}))
except SelfCheckError as error:
    print(error, file=sys.stderr)
    sys.exit(GRADER_FAILED)
except KeyboardInterrupt:
    sys.exit(INTERRUPTED)
