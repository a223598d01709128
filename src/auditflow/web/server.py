"""Running the app until it is interrupted."""

import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress

import uvicorn

from auditflow.errors import UsageError
from auditflow.store import Store, StoreError, draft_order
from auditflow.web.access import Access
from auditflow.web.app import create_app
from auditflow.web.folders import remove_leftovers
from auditflow.web.uploads import Uploads
from auditflow.workers.job import JobOptions
from auditflow.workers.pool import Pool


def run(host: str, port: int, access: Access, pool: Pool, options: JobOptions) -> None:
    # uvicorn raises the signal again once it has stopped, and the workers must still be ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        store = stack.enter_context(Store())
        store.database.map_into_memory()  # searches and charts read every finding
        remove_leftovers()
        with suppress(StoreError):  # a store that may only be read
            draft_order.place_missing(store.database)
        app = create_app(store, stack.enter_context(Uploads(store, pool, options)), access)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)
        name = f"[{host}]" if ":" in host else host
        address = f"http://{name}:{listener.getsockname()[1]}/"
        print(f"The review app is at {address} (Ctrl-C stops it).", file=sys.stderr, flush=True)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise UsageError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --port or --host"
        ) from None
    # Without this, a reply on a kept connection waits 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
