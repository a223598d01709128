"""Saving a result."""

import hashlib
import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from auditflow.results import AuditResult
from auditflow.store import draft_order, drafts, sign_offs, standing
from auditflow.store.columns import now
from auditflow.store.database import upsert
from auditflow.store.loading import NUMBERS
from auditflow.store.reviews import extend_to, own_warnings
from auditflow.store.rows import LAYOUTS, WORKPAPER, Json, filing_row, is_unchecked, rows_of
from auditflow.store.tables import documents, filings, runs


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def rule_set(rules: Iterable[str]) -> str:
    return ",".join(sorted(rules))


def save(
    connection: sa.Connection, result: AuditResult, received: datetime | None, restores: bool
) -> int:
    data = result.model_dump(mode="json")
    data["warnings"] = own_warnings(result)
    for finding in data["findings"]:
        finding["review"] = None  # reviews have their own table, and outlive runs
        del finding["earlier_review"]
    sha256, source = result.filing.sha256, result.filing.source
    # Also the lock by which two audits of one filing take turns.
    upsert(connection, filings, filing_row(data["filing"]), "sha256")
    is_removed = bool(drafts.place(connection, sha256, received or now()).removed_at)
    same = {"sha256": sha256, "digest": digest(data | {"filing": data["filing"] | {"source": ""}})}
    latest = {"source": source, "audited_at": now()}
    run: int | None = connection.scalar(sa.select(runs.c.id).filter_by(**same))
    layouts = [layout.model_dump(mode="json") for layout in result.layouts]
    if run is None:
        known = same | latest | {"first_audited_at": latest["audited_at"]}
        run = _insert(connection, data, known, layouts)
        extend_to(connection, run, result.findings)
    else:
        connection.execute(runs.update().filter_by(id=run), latest)
    for name, content in (
        (LAYOUTS, layouts),
        (WORKPAPER, result.workpaper and result.workpaper.model_dump(mode="json")),
        (NUMBERS, result.numbers and result.numbers.model_dump(mode="json")),
    ):
        if content:
            row = {"run": run, "name": name, "content": content}
            upsert(connection, documents, row, "run", "name")
    standing.supersede(connection, sha256, run, data["rules"])
    if is_removed:
        standing.withdraw(connection, sha256)
        if restores:
            draft_order.restore(connection, sha256)
    sign_offs.void_changed(connection, sha256)
    return run


def _insert(connection: sa.Connection, result: Json, known: Json, layouts: list[Any]) -> int:
    versions, rules, coverage = result["versions"], result["rules"], result["coverage"] or {}
    models = result["usage"]["models"] if result["usage"] else {}
    row = {
        **known,
        "auditflow_version": versions["auditflow"],
        "rules_version": versions["rules"],
        "taxonomy_version": versions["taxonomy"],
        "model": ", ".join(sorted(set(models.values()))) or None,
        "rule_set": rule_set(rule["rule"] for rule in rules),
        "final": not any(rule["lacks_taxonomy"] for rule in rules),
        "violations": sum(finding["verdict"] == "violation" for finding in result["findings"]),
        "unchecked_rules": sum(map(is_unchecked, rules)),
        "numbers": coverage.get("numbers"),
        "tied": coverage.get("tied"),
        "observations": len(result["observations"]),
    }
    run: int = connection.execute(runs.insert().returning(runs.c.id), row).scalar_one()
    for table, rows in rows_of(run, result, layouts).items():
        if rows:
            connection.execute(table.insert(), rows)
    return run
