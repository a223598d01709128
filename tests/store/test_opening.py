import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from auditflow.store import Store, StoreError, tables
from auditflow.store.database import FORMAT
from auditflow.store.tables import VERSION_TABLE


def test_the_migrations_build_the_declared_tables(store):
    with store.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert context.get_current_revision() == str(FORMAT)
        assert compare_metadata(context, tables.metadata) == []


def test_several_processes_may_create_the_store_at_once(database_url):
    script = (
        "import sys, auditflow.store, auditflow.store.migrations\n"
        "print(flush=True); input()\n"
        "auditflow.store.Store().record_failure(sys.argv[1], 'broken')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, n], **pipes) for n in "abcd"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate()
        assert process.returncode == 0
    with Store() as store:
        assert [failure.source for failure in store.failures()] == list("abcd")


def test_an_up_to_date_store_opens_without_alembic(store):
    script = "import sys, auditflow.store as s; s.Store(); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_newer_format_is_refused(store):
    with store.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = '{FORMAT + 1}'")
    with pytest.raises(StoreError, match=f"has format {FORMAT + 1}.*upgrade AuditFlow"):
        Store()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME is Linux's")
def test_the_default_store_needs_no_set_up(monkeypatch, tmp_path):
    monkeypatch.delenv("AUDITFLOW_DATABASE_URL")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "100% new?"))
    with Store() as store:
        assert store.runs() == []
    assert (tmp_path / "100% new?" / "auditflow" / "store.db").is_file()


@pytest.mark.parametrize(
    "url", ["store.db", "mysql://127.0.0.1/x", "sqlite://", "postgresql://h:x"]
)
def test_an_address_of_another_kind_is_refused(url):
    with pytest.raises(StoreError, match="write sqlite:///PATH or postgresql://"):
        Store(url)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (file := tmp_path / "notes.db").write_text("My notes. " * 100)
    with pytest.raises(StoreError, match=r"notes\.db cannot be opened \(file is not a database"):
        Store(f"sqlite:///{file}")
    assert file.read_text() == "My notes. " * 100


def test_a_migration_that_fails_leaves_nothing(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as other:
        other.execute("CREATE TABLE reviews (stars)")
        with pytest.raises(StoreError, match="reviews already exists"):
            Store()
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [("reviews",)]


def test_a_database_without_an_encoding_serves_too(postgres_server):
    postgres_server.execute(
        "CREATE DATABASE plain ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"
    )
    with Store(f"{postgres_server.address}/plain") as store:
        store.record_failure("café.zip", "broken")
        assert store.failures()[0].source == "café.zip"


def test_a_failure_to_connect_shows_no_password(postgres_server):
    url = postgres_server.address.replace("@", ":hunter2@") + "/missing?password=hunter2"
    with pytest.raises(StoreError, match='"missing" does not exist') as raised:
        Store(url)
    assert "hunter2" not in str(raised.value)
