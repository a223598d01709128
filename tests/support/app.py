"""The review app, as its own process on a loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(*options):
    """Yields the app's address and its process."""
    command = [sys.executable, "-m", "auditflow", "serve", "--port", "0", "--offline", "-j", "1"]
    with subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            address = re.search(r"http://[^/]+", line)
            assert address, line
            yield address[0], process
        finally:
            process.terminate()
