"""What some tests need from outside the repository."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("AUDITFLOW_TEST_DATA") or Path(__file__).parents[3] / "shared")


def need(present, what):
    """Skip without it, but fail in CI, which provides everything."""
    if not present:
        (pytest.fail if os.environ.get("AUDITFLOW_TEST_STRICT") else pytest.skip)(f"needs {what}")
