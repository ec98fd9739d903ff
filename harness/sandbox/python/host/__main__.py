"""Checks the interpreter, in syntax that any Python can read, and starts the host."""

import gc
import os
import sys

if tuple(sys.version_info) < (3, 9):
    sys.exit("It is older than Python 3.9. Name a newer one with --python.")

# Importing leaves little garbage, and looking for it takes a tenth of the time. See `worker.serve`.
gc.disable()

sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

try:
    import numpy  # noqa: F401
except ImportError:
    sys.exit('It cannot import numpy. Install it with: "' + sys.executable + '" -m pip install numpy')

from host.main import main

del sys.path[0]
main()
