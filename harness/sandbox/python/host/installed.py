"""A script of its own: prints the versions of Python and of some libraries, without importing those."""

import sys

# This folder's modules must not pass for libraries.
del sys.path[0]

import json
from importlib import metadata, util


def version_of(module: str, pip_name: str) -> "str | None":
    if util.find_spec(module) is None:
        return None
    try:
        return metadata.version(pip_name)
    except metadata.PackageNotFoundError:
        # Another package may supply the module, as opencv-python-headless does. Python 3.9 cannot say which.
        suppliers = metadata.packages_distributions().get(module) if sys.version_info >= (3, 10) else None
        return metadata.version(suppliers[0]) if suppliers else "unknown"


_libraries = {module: version_of(module, pip_name) for module, pip_name in json.loads(sys.argv[1]).items()}
print(json.dumps({"python": ".".join(map(str, sys.version_info[:3])), **_libraries}))
