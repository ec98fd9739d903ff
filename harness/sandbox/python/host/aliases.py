"""Names for the plain types that all of the host passes about."""

from collections.abc import Callable
from typing import Any

#: An object of the protocol in `protocol.ts`, or a part of one.
Message = dict[str, Any]
#: The global names of a module.
Namespace = dict[str, Any]
Function = Callable[..., Any]
