"""The packages that only evaluation needs."""

import importlib
from typing import Any

from auditflow.errors import UsageError


def require(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise UsageError(f"this needs {package}; install auditflow-xbrl[eval]") from None
