"""Stores of earlier formats, and stores that may only be read."""

import json
import shutil
import uuid
from decimal import Decimal
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command as alembic
from alembic.config import Config
from support.permissions import run_unprivileged

from auditflow.store import FindingQuery, Store, StoreError, draft_lists, sign_off_basis, tables
from auditflow.store.database import FORMAT
from auditflow.store.tables import VERSION_TABLE

RELEASED = Path(__file__).with_name("format-1.db")
WAIVED = [0, 1, 0, 1]  # in each run of `history`


@pytest.fixture
def history(filing, tmp_path):
    """Runs 1 to 3 are one filing, as three releases read it. Run 2's finding was waived."""
    first, same = filing(assets=1010).audit("0126"), filing(6, assets=1010).audit("0126")

    def misread(value):
        finding = first.findings[0].model_copy(update={"reported": Decimal(value)})
        return first.model_copy(update={"findings": [finding]})

    with Store(f"sqlite:///{tmp_path}/history.db") as store:
        store.save(misread(2))
        store.save(first)
        store.review(first.findings[0].id, "waived", by="Kim", note="Only rounding.")
        store.save(misread(3))
        store.save(same)
        yield store


def engine_of(url):
    return sa.create_engine(
        url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )


def write_format(history, url, format="1"):
    with engine_of(url).begin() as old, history.database.reading() as source:
        config = Config(attributes={"connection": old})
        config.set_main_option("script_location", "auditflow.store:migrations")
        alembic.upgrade(config, format)
        for table in tables.metadata.sorted_tables:
            if sa.inspect(old).has_table(table.name):
                then = [table.c[c["name"]] for c in sa.inspect(old).get_columns(table.name)]
                into = sa.table(table.name, *(sa.column(c.name, c.type) for c in then))
                if rows := [dict(row) for row in source.execute(sa.select(*then)).mappings()]:
                    old.execute(into.insert(), rows)


def ask(url, sql):
    with engine_of(url).begin() as connection:
        result = connection.exec_driver_sql(sql)
        return result.all() if result.returns_rows else None


def assert_tied_to_what_was_seen(store):
    assert [run.waived for run in sorted(store.runs(), key=lambda run: run.id)] == WAIVED
    assert [1 - store.load(run).exit_status for run in (1, 2, 3, 4)] == WAIVED
    [reopened] = store.findings(FindingQuery(review="open"))
    assert (reopened.run, reopened.earlier_review.by) == (3, "Kim")
    assert [row.run for row in store.all_findings(FindingQuery(review="waived"))] == [4]
    [problem] = store.problems(FindingQuery())
    assert (problem.first.run, problem.states) == (3, {"open": 1, "waived": 1})
    [current] = draft_lists.current(store)
    assert (current.id, current.number, current.drafts, current.waived) == (4, 2, 2, 1)
    assert [row.run for row in store.findings(FindingQuery(drafts="current"))] == [4]


@pytest.mark.parametrize("format", ["1", "2", "3"])
def test_the_migration_ties_each_review_to_what_its_reviewer_saw(history, database_url, format):
    write_format(history, database_url, format)
    columns = [c["name"] for c in sa.inspect(engine_of(database_url)).get_columns("v_findings")]
    ask(database_url, "CREATE VIEW mine AS SELECT * FROM v_findings")
    with Store() as store:
        assert_tied_to_what_was_seen(store)
        after = sa.inspect(store.database.engine).get_columns("v_findings")
    assert [column["name"] for column in after] == columns
    states = ask(database_url, "SELECT run, review_state FROM mine ORDER BY run")
    assert states == [(3, None), (4, "waived")]


@pytest.mark.parametrize("format", ["1", "2"])
def test_the_migration_ranks_findings_as_an_audit_would(draft, tmp_path, database_url, format):
    draft.calculation("Balance", "Assets", ["Cash"])
    draft.show("Balance", "Land")
    for concept, value in (("Assets", 100), ("Cash", 10), ("Land", 5), ("Goodwill", -1)):
        draft.fact(concept, value)
    result = draft.audit("0015,0099,0126")
    assert {finding.severity for finding in result.findings} == {"error", "warning"}
    with Store(f"sqlite:///{tmp_path}/source.db") as source:
        source.save(result.model_copy(update={"findings": result.findings[::-1]}))
        write_format(source, database_url, format)
    with Store() as store:
        rows = store.findings(FindingQuery())
        assert [row.severity for row in rows] == [f.severity for f in result.findings]
        assert {row.id: row.problem for row in rows} == {f.id: f.problem for f in result.findings}
        assert store.runs()[0].numbers is None


@pytest.mark.parametrize(
    ("read_only_transactions", "format"), [("on", "1"), ("off", "1"), ("on", "3")]
)
def test_a_role_that_only_reads_does_so_before_and_after_the_upgrade(
    history, postgres_server, read_only_transactions, format
):
    url, role = postgres_server.create_database(), f"reader_{uuid.uuid4().hex}"
    write_format(history, url, format)
    ask(url, f"CREATE ROLE {role} LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    ask(url, f"ALTER ROLE {role} SET default_transaction_read_only = {read_only_transactions}")
    own = url.replace("auditflow@", f"{role}@")
    with Store(own) as reader:
        assert_tied_to_what_was_seen(reader)
        with pytest.raises(StoreError, match="may not upgrade it"):
            reader.record_failure("a.zip", "broken")
        assert ask(url, f"SELECT version_num FROM {VERSION_TABLE}") == [(format,)]
        Store(url).close()
        assert_tied_to_what_was_seen(reader)
    with Store(own) as reader:
        assert_tied_to_what_was_seen(reader)
    assert ask(own, "SELECT run FROM v_reopened") == [(3,)]


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The released store, whose run 1 has a waived finding."""
    (folder := tmp_path / "archive #1").mkdir()
    monkeypatch.setenv("AUDITFLOW_DATABASE_URL", f"sqlite:///{folder}/store.db")
    yield Path(shutil.copyfile(RELEASED, folder / "store.db"))
    folder.chmod(0o755)


def waived():
    done = run_unprivileged("findings", "--review", "waived", "--format", "json")
    assert (done.returncode, done.stderr) == (0, "")
    return [finding["rule_number"] for finding in json.loads(done.stdout)["findings"]]


@pytest.mark.parametrize("format", [1, FORMAT])
@pytest.mark.parametrize("modes", [(0o444, 0o755), (0o644, 0o555)], ids=["file", "folder"])
def test_a_read_only_file_is_read_and_left_as_it_was(file, format, modes):
    if format == FORMAT:
        Store().close()
    file.chmod(modes[0])
    file.parent.chmod(modes[1])
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    assert waived() == ["0015"]
    refused = run_unprivileged("review", "56c4", "confirmed", "--note", "n", "--by", "A")
    assert (refused.returncode, "read-only" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


@pytest.mark.parametrize("copied", [("", "-wal"), ("", "-wal", "-shm")])
def test_what_is_still_in_the_log_is_read_too(file, tmp_path, copied):
    shutil.copyfile(RELEASED, live := tmp_path / "live.db")
    with Store(f"sqlite:///{live}") as store:
        store.review(store.load(1).findings[1].id, "waived", by="A", note="n")
        for suffix in copied:
            Path(shutil.copyfile(f"{live}{suffix}", f"{file}{suffix}")).chmod(0o444)
    file.parent.chmod(0o555)
    assert waived() == ["0015", "0117"]


def test_a_read_only_store_of_the_first_format_has_a_basis_for_a_sign_off(postgres_server, history):
    url, role = postgres_server.create_database(), f"reader_{uuid.uuid4().hex}"
    write_format(history, url)
    ask(url, f"CREATE ROLE {role} LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    with Store(url.replace("auditflow@", f"{role}@")) as reader:
        [draft] = draft_lists.current(reader)
        with reader.database.reading() as connection:
            basis = sign_off_basis.read(connection, [draft.sha256])[draft.sha256]
    assert (basis.scope().open, basis.scope().waived) == (0, 1)
