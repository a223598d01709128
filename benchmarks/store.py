"""Times the evidence store with a million findings, on SQLite and on PostgreSQL.

    python benchmarks/store.py ../shared/planted/*.zip

The filings are audited and saved as usual. Their rows, trails included, are then copied in SQL
under other hashes, companies and years until the store is full: up to 25 GB in TMPDIR.
A time is that of the whole call to `Store`, so it bounds the time in the database from above.
"""

import argparse
import math
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import sqlalchemy as sa

import auditflow
from auditflow.store import FindingQuery, Store, tables
from auditflow.store.rows import SERIALS_PER_RUN

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.postgres import running_server

YEARS = 10  # copies that share a company
REVIEWED = 100  # one finding in so many
COPIED = (
    *(tables.filings, tables.runs, tables.documents, tables.rule_results, tables.findings),
    *(tables.finding_documents, tables.reports, tables.steps, tables.evidence),
    *(tables.causes, tables.resolutions),
)


def copy_of(column, seeds):
    """The SQL for a column's value in copy number :n."""
    name = f'"{column.name}"'
    owner = f"{column.table.name}.{column.name}"
    if column.name == "run" or owner == "runs.id":
        return f"{name} + :n * {seeds}"
    if column.name in ("serial", "finding"):
        return f"{name} + CAST(:n AS BIGINT) * {seeds * SERIALS_PER_RUN}"
    if column.name == "sha256" or owner in ("findings.id", "findings.key"):
        return f":hash || substr({name}, 7)"
    if column.name in ("company", "cik", "entity", "name"):
        return f"{name} || :company"
    if owner == "findings.problem":
        return f":company || {name}"
    if column.name == "period_end":
        return f":year || substr({name}, 5)"
    return name


def fill(store, seeds, copies):
    with store.database.writing() as connection:
        for table in COPIED:
            seed = f"seed_{table.name}"
            connection.exec_driver_sql(f"CREATE TABLE {seed} AS SELECT * FROM {table.name}")
    for first in range(1, copies, 50):
        values = [
            {
                "n": n,
                "hash": f"{n * 0x9E3779 % 2**24:06x}",
                "company": f"{n // YEARS:05}",
                "year": str(2025 - n % YEARS),
            }
            for n in range(first, min(first + 50, copies))
        ]
        with store.database.writing() as connection:
            if not store.database.file:  # checking foreign keys would double the wait
                connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
            for table in COPIED:
                names = ", ".join(f'"{column.name}"' for column in table.c)
                copied = ", ".join(copy_of(column, seeds) for column in table.c)
                sql = f"INSERT INTO {table.name} ({names}) SELECT {copied} FROM seed_{table.name}"
                connection.execute(sa.text(sql), values)
    with store.database.writing() as connection:
        connection.exec_driver_sql(
            "INSERT INTO reviews (key, finding_id, state, reviewer, note, reviewed_at) "
            "SELECT key, id, CASE WHEN run / 2 * 2 = run THEN 'waived' ELSE 'confirmed' END, "
            "'benchmark', 'A note.', '2026-01-01 00:00:00.000000' FROM findings "
            f"WHERE substr(key, 15) < '{256 // REVIEWED + 1:02x}'"
        )
        connection.exec_driver_sql(
            "INSERT INTO covers (finding, review) "
            "SELECT f.serial, v.id FROM reviews v JOIN findings f ON f.id = v.finding_id"
        )
        if not store.database.file:
            connection.exec_driver_sql("SELECT setval('runs_id_seq', (SELECT max(id) FROM runs))")
    if not store.database.file:  # as autovacuum would have done while the store grew
        with store.database.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql("VACUUM ANALYZE findings, evidence, reviews, runs, filings")
            connection.exec_driver_sql("ANALYZE")


def questions(store, results):
    """Common filters, rare ones, and the worst kind: broad filters that nothing meets at once."""
    findings = [finding for result in results for finding in result.findings]
    concepts = Counter(finding.concept for finding in findings if finding.concept).most_common()
    [row] = store.findings(FindingQuery(), 1, store.count(FindingQuery()) // 2)
    filters = [
        {},
        {"company": row.cik},
        {"company": row.entity},
        {"company": "inc"},
        {"form": "10-Q"},
        {"period": "2020"},
        {"period": row.period_end},
        {"rule": "0126"},
        {"rule": "0117,0126"},
        {"rule": row.rule},
        {"concept": concepts[0][0]},
        {"concept": concepts[-1][0]},
        {"rests_on": concepts[0][0]},
        {"rests_on_fact": 1, "filing": row.sha256},
        {"min_trust": 0.9},
        {"max_trust": 0.95},
        {"max_trust": 0.01},
        {"min_conflict": 0.5},
        {"needs_review": True},
        {"verdict": "undecided"},
        {"severity": "warning"},
        {"problem": row.problem},
        {"order": "newest"},
        {"review": "waived"},
        {"review": "false_positive"},
        {"review": "unreviewed"},
        {"review": "open", "order": "conflict"},
        {"rule": "0126", "order": "trust"},
        {"company": row.cik, "form": row.form, "rule": row.rule_number},
        {"form": "10-K", "period": "2020", "rule": "0126", "min_conflict": 0.5, "review": "open"},
        {"form": "10-K", "rule": "0015", "max_trust": 0.01},
        {"form": "10-K", "rule": "0015", "min_conflict": 0.7},
        {"form": "10-K", "max_conflict": 0.1, "needs_review": True},
        {"search": "total assets"},
        {"search": "nowhere"},
    ]
    for given in filters:
        name = " ".join(f"{field}={str(value)[:24]}" for field, value in given.items())
        yield f"findings {name}", partial(store.findings, FindingQuery(**given), 50)
        yield f"problems {name}", partial(store.problems, FindingQuery(**given), 50)
    yield "findings, page 100", partial(store.findings, FindingQuery(rule="0126"), 50, 4950)
    yield "problems, page 100", partial(store.problems, FindingQuery(), 50, 4950)
    yield "trail", partial(store.finding, row.id)


def milliseconds(call):
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def measure(url, results, wanted, repeats):
    with Store(url) as store:
        each = sum(len(result.findings) for result in results)
        if not store.runs(limit=1):  # a store that is full already is only timed
            saves = [milliseconds(partial(store.save, result)) for result in results]
            print(f"save: {statistics.mean(saves):.0f} ms for {each / len(results):.0f} findings")
            fill(store, len(results), math.ceil(wanted / each))
        print(f"{store.count(FindingQuery()):,} findings\n  first  median  rows (times in ms)")
        for name, call in questions(store, results):
            first, *rest = (milliseconds(call) for _ in range(repeats + 1))
            rows = len(found if isinstance(found := call(), list) else found.finding.trail)
            print(f"{first:7.1f} {statistics.median(rest):7.1f} {rows:5}  {name}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("filings", nargs="+", type=Path)
    parser.add_argument("--findings", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], action="append")
    arguments = parser.parse_args()
    results = [auditflow.audit(path, rules="core", offline=True) for path in arguments.filings]
    for database in arguments.database or ["sqlite", "postgresql"]:
        print(f"\n{database}")
        with ExitStack() as stack:
            if database == "sqlite":
                url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/store.db"
            else:
                url = stack.enter_context(running_server("max_wal_size=4GB")).create_database()
            measure(url, results, arguments.findings, arguments.repeats)


if __name__ == "__main__":
    main()
