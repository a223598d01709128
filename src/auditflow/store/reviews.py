"""Reviews. They belong to a finding's key, so they hold across runs, drafts and amendments."""

from collections.abc import Iterable
from typing import Any, get_args

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.review import Review, ReviewState
from auditflow.store.columns import now, storable
from auditflow.store.tables import reviews

MAX_NOTE = 10_000
MAX_NAME = 200
_KEYS_PER_QUERY = 500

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
    wanted = sorted(set(keys))
    found: dict[str, Review] = {}
    for start in range(0, len(wanted), _KEYS_PER_QUERY):
        some = reviews.c.key.in_(wanted[start : start + _KEYS_PER_QUERY])
        rows = connection.execute(sa.select(reviews).where(some).order_by(reviews.c.id))
        found |= {row.key: _review(row) for row in rows}
    return found


def applied(connection: sa.Connection, result: AuditResult) -> AuditResult:
    found = in_force(connection, (finding.key for finding in result.findings))
    findings = [f.model_copy(update={"review": found.get(f.key)}) for f in result.findings]
    return result.model_copy(update={"findings": findings})


def _review(row: sa.Row[Any]) -> Review:
    return Review(state=row.state, by=row.reviewer, note=row.note, at=row.reviewed_at)
