"""Reviews. They belong to a finding's key, so they hold across runs, drafts and amendments."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TypeAlias, get_args

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding
from auditflow.results.review import OUTDATED, Review, ReviewState
from auditflow.store.columns import now, storable
from auditflow.store.tables import findings, reviews, runs
from auditflow.xbrl.amounts import grouped

MAX_NOTE = 10_000
MAX_NAME = 200
_KEYS_PER_QUERY = 500

_Amounts: TypeAlias = tuple[Decimal | None, Decimal | None]  # reported, and expected

_later = reviews.alias("later")
# Of the reviews of one key, the last is in force.
IN_FORCE = ~sa.exists().where(_later.c.key == reviews.c.key, _later.c.id > reviews.c.id)


def keys_in_state(state: str) -> sa.Select[Any]:
    return sa.select(reviews.c.key).where(reviews.c.state == state, IN_FORCE)


def add(connection: sa.Connection, id: str, key: str, state: str, by: str, note: str) -> Review:
    if state not in get_args(ReviewState):
        raise UsageError(f"a review is one of {', '.join(get_args(ReviewState))}; not {state!r}")
    by, note = storable(by.strip()), storable(note.strip())
    if not by or not note:
        raise UsageError("a review says who decided and why; give a name and a note")
    if len(by) > MAX_NAME or len(note) > MAX_NOTE:
        raise UsageError(
            f"a name may have {MAX_NAME} characters and a note {MAX_NOTE:,}; shorten it"
        )
    row = {"state": state, "reviewer": by, "note": note, "reviewed_at": now()}
    added = reviews.insert().values(key=key, finding_id=id, **row).returning(reviews)
    return _review(connection.execute(added).one())


def history(connection: sa.Connection, key: str) -> list[Review]:
    rows = connection.execute(sa.select(reviews).filter_by(key=key).order_by(reviews.c.id))
    return [_review(row) for row in rows]


def in_force(connection: sa.Connection, keys: Iterable[str]) -> dict[str, Review]:
    found: dict[str, Review] = {}
    for some in _batches(keys):
        rows = connection.execute(sa.select(reviews).where(some).order_by(reviews.c.id))
        found |= {row.key: _review(row) for row in rows}
    return found


def applied(connection: sa.Connection, result: AuditResult) -> AuditResult:
    found = in_force(connection, (finding.key for finding in result.findings))
    judged = [f.model_copy(update={"review": found.get(f.key)}) for f in result.findings]
    then = _reviewed_amounts(connection, found)
    outdated = [
        _outdated(finding, found[finding.key], then[finding.key])
        for finding in judged
        if finding.key in then and then[finding.key] != (finding.reported, finding.expected)
    ]
    warnings = [*outdated, *own_warnings(result)]
    return result.model_copy(update={"findings": judged, "warnings": warnings})


def own_warnings(result: AuditResult) -> list[str]:
    """Without those that reviews added, which a later review may take back."""
    return [warning for warning in result.warnings if not warning.startswith(OUTDATED)]


def _reviewed_amounts(connection: sa.Connection, keys: Iterable[str]) -> dict[str, _Amounts]:
    """By key: as last stored before the review in force was made."""
    select = (
        sa.select(reviews.c.key, findings.c.reported, findings.c.expected)
        .join_from(reviews, findings, findings.c.id == reviews.c.finding_id)
        .join(runs, runs.c.id == findings.c.run)
        .where(IN_FORCE, runs.c.first_audited_at <= reviews.c.reviewed_at)
        .order_by(findings.c.serial)
    )
    return {
        key: (reported, expected)
        for some in _batches(keys)
        for key, reported, expected in connection.execute(select.where(some))
    }


def _outdated(finding: Finding, review: Review, then: _Amounts) -> str:
    def against(amounts: _Amounts) -> str:
        return " against ".join(grouped(a) for a in amounts if a is not None) or "no amount"

    decided = "called a false positive" if review.state == "false_positive" else review.state
    return (
        f"{OUTDATED}{finding.label or finding.rule} ({finding.id}) was {decided} when it was "
        f"{against(then)}; now it is {against((finding.reported, finding.expected))}."
    )


def _batches(keys: Iterable[str]) -> Iterator[sa.ColumnElement[bool]]:
    wanted = sorted(set(keys))
    for start in range(0, len(wanted), _KEYS_PER_QUERY):
        yield reviews.c.key.in_(wanted[start : start + _KEYS_PER_QUERY])


def _review(row: sa.Row[Any]) -> Review:
    return Review(state=row.state, by=row.reviewer, note=row.note, at=row.reviewed_at)
