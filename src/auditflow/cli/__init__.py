"""The `auditflow` command."""

import gc
import logging
import os
import sys

from auditflow.cli.failures import complain
from auditflow.cli.streams import watched_streams
from auditflow.errors import describe


def main() -> None:
    gc.set_threshold(200_000, 20, 100)  # imports make many lasting objects and little garbage
    with watched_streams():
        if sys.stderr.isatty():
            progress = logging.getLogger("auditflow")
            progress.addHandler(logging.StreamHandler())
            progress.setLevel(logging.INFO)
        try:
            from auditflow.cli.app import build_app

            build_app()(prog_name="auditflow")
        except Exception as error:
            if os.environ.get("AUDITFLOW_DEBUG"):
                raise
            complain(describe(error))
            sys.exit(2)
        finally:
            gc.freeze()  # saves a full collection at exit
