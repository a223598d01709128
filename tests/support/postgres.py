"""A real PostgreSQL server on loopback, and fixtures for tests that run on both databases.

Import `postgres_server` and `database_url` into a conftest.py. A test that takes `database_url`
runs twice, each time with AUDITFLOW_DATABASE_URL naming an empty database.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from support.needs import need


def find_programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


class Server:
    def __init__(self, port):
        self.address = f"postgresql://auditflow@127.0.0.1:{port}"

    def execute(self, sql):
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as connection:
            connection.execute(sql)

    def create_database(self):
        """Returns its URL."""
        name = f"store_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.address}/{name}"


@contextmanager
def running_server(*settings):
    """`settings` are such as "fsync=off"."""
    programs = find_programs()
    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    account = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="auditflow-postgres-") as folder:
        if account:
            shutil.chown(folder, **account)
        data, log, port = Path(folder, "data"), Path(folder, "log"), _free_port()
        create = [programs / "initdb", data, "-U", "auditflow", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(
            [*create, "--locale=C.UTF-8"], check=True, capture_output=True, cwd=folder, **account
        )
        serve = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        serve += [f"--{setting}" for setting in settings]
        with log.open("w") as output:
            process = subprocess.Popen(serve, stdout=output, stderr=output, cwd=folder, **account)
        try:
            yield _when_ready(Server(port), process, log)
        finally:
            process.send_signal(signal.SIGQUIT)  # at once: its data is thrown away
            process.wait()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _when_ready(server, process, log):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.execute("SELECT 1")
            return server
        except psycopg.OperationalError:
            time.sleep(0.1)
    raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")


@pytest.fixture(scope="session")
def postgres_server():
    need(find_programs(), "PostgreSQL's server (apt-get install postgresql)")
    with running_server("fsync=off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, isolated, tmp_path, monkeypatch):
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path}/store.db"
    else:
        url = request.getfixturevalue("postgres_server").create_database()
    monkeypatch.setenv("AUDITFLOW_DATABASE_URL", url)
    return url
