"""The life of a worker process."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from auditflow.errors import AuditError, describe


def serve(pipe: Connection) -> None:
    """Answer each call with (value, error), until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        _settle(environment=pipe.recv())
        pipe.send("ready")
        while True:
            _answer(pipe)


def _settle(environment: dict[str, str]) -> None:
    _end_with_parent()
    os.environ.clear()
    os.environ.update(environment, TTY_COMPATIBLE="0")  # the parent draws the progress bars
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # and writes the results
    importlib.import_module("auditflow.workers.preload")


def _answer(pipe: Connection) -> None:
    function, args, kwargs = pipe.recv()
    try:
        pipe.send((function(*args, **kwargs), None))
    except AuditError as error:
        pipe.send((None, error))
    except Exception as error:
        if os.environ.get("AUDITFLOW_DEBUG"):
            traceback.print_exc()
        pipe.send((None, AuditError(describe(error))))


def _end_with_parent() -> None:
    """Even after `kill -9`, which leaves the parent no time to end its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    if sys.platform == "linux":
        import fcntl

        # The kernel's SIGIO ends a worker that is stuck in C code too, where no thread can run.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)

    def wait() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
