"""Sign-offs. One is valid while its draft is current and stands as it was signed.

Once void it stays void, even if the change is undone: whoever saw it void must not find it valid
again without a new signature.
"""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results.review import Identity
from auditflow.results.sign_off import SignOff
from auditflow.store import covering, sign_off_basis
from auditflow.store.columns import now
from auditflow.store.database import NotStoredError
from auditflow.store.drafts import IS_CURRENT, is_current, lock_filing
from auditflow.store.reviews import name_and_note
from auditflow.store.sign_off_basis import Basis, differences
from auditflow.store.tables import covers, drafts, findings, runs, sign_offs

_SCOPE = sign_offs.c.basis["scope"].label("scope")
_DECIDED = "A finding has a new decision."


class CannotSignError(UsageError):
    """The draft is not as the signer saw it, or is not current."""


def draft_of(connection: sa.Connection, run: int) -> str:
    sha256: str | None = connection.scalar(sa.select(runs.c.sha256).filter_by(id=run))
    if sha256 is None:
        raise NotStoredError(f"the store has no run {run}; look for it among the filings")
    return sha256


def sign(
    connection: sa.Connection, sha256: str, seen: str, by: str, identity: Identity | None, note: str
) -> SignOff:
    """`seen` is the digest of the basis that the signer was shown. A repeat adds nothing."""
    by, note = name_and_note(by, note, "a sign-off says who signs and on what grounds")
    # In the order in which a change to a draft takes the two locks.
    lock_filing(connection, sha256)
    covering.take_turn(connection, alone=True)
    if not is_current(connection, sha256):
        raise CannotSignError("this is not the report's current draft; sign the current one")
    basis = sign_off_basis.read(connection, [sha256])[sha256]
    if basis.digest != seen:
        raise CannotSignError(
            "nothing was signed, since the draft's findings, decisions or coverage have changed; "
            "look at them as they are now, and sign again"
        )
    for made in of_draft(connection, sha256):
        if made.valid and (made.by, made.identity, made.note) == (by, identity, note):
            return made
    signed = basis.model_dump(mode="json") | {
        "scope": basis.scope().model_dump(),
        "last_decision": max((decision.id for decision in basis.decisions.values()), default=0),
    }
    row = {"signer": by, "identity": identity, "note": note, "signed_at": now(), "basis": signed}
    insert = sign_offs.insert().values(sha256=sha256, **row).returning(sign_offs, _SCOPE)
    return _sign_off(connection.execute(insert).one(), [])


def of_draft(connection: sa.Connection, sha256: str) -> list[SignOff]:
    """Newest first, so the valid ones lead."""
    return _judged(connection, _rows(connection, sign_offs.c.sha256 == sha256))


def of_run(connection: sa.Connection, run: int) -> list[SignOff]:
    """Those of its draft, for a report of this run alone."""
    sha256 = draft_of(connection, run)
    if not (rows := _rows(connection, sign_offs.c.sha256 == sha256)):
        return []
    own = sign_off_basis.read(connection, [sha256], run)[sha256]
    return [
        made.model_copy(update={"is_of_other_audits": True})
        if made.valid and differences(Basis(**row.basis), own)
        else made
        for row, made in zip(rows, _judged(connection, rows), strict=True)
    ]


def latest(connection: sa.Connection, hashes: Iterable[str]) -> dict[str, SignOff]:
    """By SHA-256, for lists. If a draft's latest sign-off is void, so are its others.

    For speed it compares no findings: a change is either a decision, or `void_changed` kept it.
    """
    c = sign_offs.c
    is_decided_since = sa.exists().where(
        runs.c.sha256 == c.sha256,
        findings.c.run == runs.c.id,
        findings.c.standing,
        findings.c.verdict != "consistent",
        covers.c.finding == findings.c.serial,
        covers.c.review > c.basis["last_decision"].as_integer(),
    )
    select = sa.select(*(column for column in c if column is not c.basis), _SCOPE)
    select = select.add_columns(is_decided_since.label("is_decided_since"))
    last = sa.select(sa.func.max(c.id)).group_by(c.sha256).correlate(None)
    return {
        row.sha256: _sign_off(row, row.changes or ([_DECIDED] if row.is_decided_since else []))
        for some in covering.batches(hashes)
        for row in connection.execute(select.where(c.id.in_(last.where(c.sha256.in_(some)))))
    }


def void_changed(connection: sa.Connection, sha256: str) -> None:
    """Call after a change to a draft's audits or place, which can be undone without a trace.

    A decision cannot, so it needs no call.
    """
    covering.take_turn(connection, alone=False)
    report = sa.select(drafts.c.report).filter_by(sha256=sha256).correlate(None).scalar_subquery()
    of_report = sign_offs.c.sha256.in_(sa.select(drafts.c.sha256).where(drafts.c.report == report))
    for made in _judged(connection, _rows(connection, of_report, sign_offs.c.changes.is_(None))):
        if not made.valid:
            connection.execute(sign_offs.update().filter_by(id=made.id), {"changes": made.changes})


def _rows(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> Sequence[sa.Row[Any]]:
    select = sa.select(sign_offs, _SCOPE).where(*which).order_by(sign_offs.c.id.desc())
    return connection.execute(select).all()


def _judged(connection: sa.Connection, rows: Sequence[sa.Row[Any]]) -> list[SignOff]:
    """Compares each that is not known to be void with the store as it is."""
    if not (hashes := list({row.sha256 for row in rows if not row.changes})):
        return [_sign_off(row, row.changes) for row in rows]
    select = sa.select(drafts).where(drafts.c.sha256.in_(hashes), ~IS_CURRENT)
    displaced = {draft.sha256: draft for draft in connection.execute(select)}
    bases = sign_off_basis.read(connection, hashes)

    def changes(row: sa.Row[Any]) -> list[str]:
        draft = displaced.get(row.sha256)
        if draft and draft.removed_at:
            return [
                f"The draft was removed{f' by {draft.removed_by}' if draft.removed_by else ''}."
            ]
        found = differences(Basis(**row.basis), bases[row.sha256])
        return [*found, _successor(connection, draft.report, row)] if draft else found

    return [_sign_off(row, row.changes or changes(row)) for row in rows]


def _successor(connection: sa.Connection, report: str, signed: sa.Row[Any]) -> str:
    select = (
        sa.select(runs.c.sha256, runs.c.source, runs.c.first_audited_at)
        .join(drafts, drafts.c.sha256 == runs.c.sha256)
        .where(drafts.c.report == report, IS_CURRENT)
    )
    first = connection.execute(select.order_by(runs.c.id).limit(1)).one()
    name = f"{PurePath(first.source).name} ({first.sha256[:8]})"
    if first.first_audited_at > signed.signed_at:
        return f"A newer draft was added: {name}."
    return f"The drafts were rearranged, which made {name} current."


def _sign_off(row: Any, changes: list[str]) -> SignOff:
    return SignOff(
        id=row.id,
        sha256=row.sha256,
        by=row.signer,
        identity=row.identity,
        note=row.note,
        at=row.signed_at,
        scope=row.scope,
        valid=not changes,
        changes=changes,
    )
