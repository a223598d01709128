"""The code that runs inside a worker process."""

import gc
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

PRELOAD = "auditflow.workers.preload"


def serve(pipe: Connection) -> None:
    """Answer each call with (value, error), until the parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        _initialise(environment=pipe.recv())
        pipe.send("ready")
        while True:
            _answer(pipe)
            gc.collect(1)  # frees the filing's networkx graph, which has reference cycles


def _initialise(environment: dict[str, str]) -> None:
    _end_with_parent()
    os.environ.clear()
    os.environ.update(environment, TTY_COMPATIBLE="0")  # the parent draws the progress bars
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # stdout is for the parent's results
    importlib.import_module(PRELOAD)  # a forked worker has it already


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
    """Exit when the parent does, even if `kill -9` gave it no time to stop its workers."""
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
