"""Which of a filing's runs stands for each rule. Listings show only the findings that stand."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from auditflow.store.rows import is_unchecked
from auditflow.store.tables import findings, rule_results, runs


def supersede(
    connection: sa.Connection, sha256: str, run: int, rules: Sequence[Mapping[Any, Any]]
) -> None:
    """The latest run stands for each of its rules, unless it could check less than an earlier
    one. So an audit of fewer rules, or one that lacks a taxonomy or history, hides no finding."""
    others = connection.execute(
        sa.select(rule_results.c.run, rule_results.c.rule, rule_results.c.checked)
        .join(runs)
        .where(runs.c.sha256 == sha256, runs.c.id != run, rule_results.c.standing)
    )
    own = {rule["rule"]: rule for rule in rules}
    changes = []
    for other, number, checked in others:
        if rule := own.get(number):
            is_partial = is_unchecked(rule) or rule["status"] == "not_applicable"
            stands = not (is_partial and rule["checked"] < checked)
            changes.append({"of_run": run, "of_rule": number, "standing": stands})
            changes.append({"of_run": other, "of_rule": number, "standing": not stands})
    if changes:
        for column in (rule_results.c.rule, findings.c.rule_number):
            table = column.table
            where = table.c.run == sa.bindparam("of_run"), column == sa.bindparam("of_rule")
            connection.execute(sa.update(table).where(*where), changes)


def withdraw(connection: sa.Connection, sha256: str) -> None:
    _set(connection, _runs_of(connection, sha256), False)


def reinstate(connection: sa.Connection, sha256: str) -> None:
    """Undoes `withdraw`, by going through the filing's audits again in their order."""
    for run in _runs_of(connection, sha256):
        _set(connection, [run], True)
        rules = connection.execute(sa.select(rule_results).filter_by(run=run)).mappings().all()
        supersede(connection, sha256, run, rules)


def _runs_of(connection: sa.Connection, sha256: str) -> Sequence[int]:
    select = sa.select(runs.c.id).filter_by(sha256=sha256)
    return connection.scalars(select.order_by(runs.c.audited_at, runs.c.id)).all()


def _set(connection: sa.Connection, ids: Sequence[int], standing: bool) -> None:
    for table in (rule_results, findings):
        connection.execute(table.update().where(table.c.run.in_(ids)).values(standing=standing))
