"""Which stored findings each review covers: those that have the substance that its reviewer saw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

import sqlalchemy as sa

from auditflow.results import Finding
from auditflow.results.substance import Substance, substance
from auditflow.results.trail import CHECKER
from auditflow.store.rows import STEP_FIELDS
from auditflow.store.tables import covers, finding_documents, findings, steps

_PER_QUERY = 500
_ADVISORY_LOCK = 0x4155_4449_5447  # any number that no other program uses

_Value = TypeVar("_Value", int, str)
Pair: TypeAlias = tuple[int, int]  # a finding's serial, and a review's id


def batches(values: Iterable[_Value]) -> Iterator[list[_Value]]:
    wanted = sorted(set(values))
    for start in range(0, len(wanted), _PER_QUERY):
        yield wanted[start : start + _PER_QUERY]


def read(connection: sa.Connection, serials: Iterable[int]) -> Iterator[tuple[int, Finding]]:
    """The findings, with only as much of their trails as their substance needs."""
    for some in batches(serials):
        trails = defaultdict(list)
        checks = sa.select(steps).where(steps.c.finding.in_(some), steps.c.tool == CHECKER)
        for row in connection.execute(checks.order_by(steps.c.position)).mappings():
            trails[row["finding"]].append({name: row[name] for name in STEP_FIELDS})
        documents = sa.select(finding_documents).where(finding_documents.c.finding.in_(some))
        for serial, content in connection.execute(documents).all():
            yield serial, Finding.model_validate(content | {"trail": trails[serial]})


def pairs(connection: sa.Connection, seen: Mapping[int, int]) -> list[Pair]:
    """All that these reviews cover, given the serial of the finding that each was made on."""
    substances = {serial: substance(f) for serial, f in read(connection, seen.values())}
    reviews_of: dict[Substance, list[int]] = defaultdict(list)
    for review, serial in seen.items():
        reviews_of[substances[serial]].append(review)
    alike = {
        serial
        for keys in batches(reviewed.key for reviewed in reviews_of)
        for serial in connection.scalars(
            sa.select(findings.c.serial).where(findings.c.key.in_(keys))
        )
    }
    substances |= {serial: substance(f) for serial, f in read(connection, alike - set(substances))}
    return [
        (serial, review) for serial, own in substances.items() for review in reviews_of.get(own, ())
    ]


def record(connection: sa.Connection, covered: Iterable[Pair]) -> None:
    if rows := [{"finding": finding, "review": review} for finding, review in covered]:
        connection.execute(covers.insert(), rows)


def take_turn(connection: sa.Connection, alone: bool) -> None:
    """Takes a lock, so that a run and a review stored at once see each other. SQLite needs none."""
    if connection.dialect.name == "postgresql":
        lock = sa.func.pg_advisory_xact_lock if alone else sa.func.pg_advisory_xact_lock_shared
        connection.execute(sa.select(lock(_ADVISORY_LOCK)))
