"""Reviews. A review holds for every finding, in any run or draft, that equals the one reviewed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self, get_args

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding
from auditflow.results.review import OUTDATED, EarlierReview, Identity, Review, ReviewState
from auditflow.results.substance import Substance, change, is_same, substance
from auditflow.store import covering
from auditflow.store.columns import now, storable
from auditflow.store.rows import serial_of
from auditflow.store.tables import covers, findings, reviews

MAX_NOTE = 10_000
MAX_NAME = 200

_later, _later_review = covers.alias("later"), reviews.alias("later_review")


def name_and_note(by: str, note: str, why_needed: str) -> tuple[str, str]:
    """As they are stored. Refuses an empty or an overlong one."""
    by, note = storable(by.strip()), storable(note.strip())
    if not by or not note:
        raise UsageError(f"{why_needed}; give a name and a note")
    if len(by) > MAX_NAME or len(note) > MAX_NOTE:
        raise UsageError(
            f"a name may have {MAX_NAME} characters and a note {MAX_NOTE:,}; shorten it"
        )
    return by, note


class Decision(NamedTuple):
    """A review that is not yet recorded."""

    state: str
    by: str
    note: str
    identity: Identity | None = None

    def checked(self) -> Self:
        if self.state not in get_args(ReviewState):
            states = ", ".join(get_args(ReviewState))
            raise UsageError(f"a review is one of {states}; not {self.state!r}")
        by, note = name_and_note(self.by, self.note, "a review says who decided and why")
        return self._replace(by=by, note=note)

    def repeats(self, review: Review) -> bool:
        return self == (review.state, review.by, review.note, review.identity)


class _Recorded(NamedTuple):
    id: int
    review: Review
    seen: Finding | None  # none if an earlier release, still running, wrote the review


class Reviewed(NamedTuple):
    """The two fields of a Finding that come from the store."""

    review: Review | None = None
    earlier_review: EarlierReview | None = None


def serials_in_state(*states: str, time: datetime | None = None) -> sa.Select[Any]:
    """Now, or at an earlier time. Of the reviews that cover a finding, the last is in force."""
    select = sa.select(covers.c.finding).join(reviews).where(reviews.c.state.in_(states))
    replaced = sa.exists().where(
        _later.c.finding == covers.c.finding, _later.c.review > covers.c.review
    )
    if time:
        select = select.where(reviews.c.reviewed_at <= time)
        replaced = replaced.where(
            _later_review.c.id == _later.c.review, _later_review.c.reviewed_at <= time
        )
    return select.where(~replaced)


IS_WAIVED = (
    serials_in_state("waived")
    .where(covers.c.finding == findings.c.serial)
    .correlate(findings)
    .exists()
)


def add_all(connection: sa.Connection, serials: Sequence[int], decision: Decision) -> list[Review]:
    """Each finding's review. A decision that is already in force is not recorded again."""
    decision = decision.checked()
    covering.take_turn(connection, alone=True)
    made = {s: r for s, r in in_force(connection, serials).items() if decision.repeats(r)}
    row = {
        "state": decision.state,
        "reviewer": decision.by,
        "note": decision.note,
        "identity": decision.identity,
        "reviewed_at": now(),
    }
    added: dict[Substance, Review] = {}
    seen = {}
    for serial, finding in covering.read(connection, set(serials) - made.keys()):
        if (own := substance(finding)) not in added:  # one review covers its like in other drafts
            insert = reviews.insert().values(key=finding.key, finding_id=finding.id, **row)
            stored = connection.execute(insert.returning(reviews)).one()
            added[own], seen[stored.id] = _review(stored), serial
        made[serial] = added[own]
    covering.record(connection, covering.pairs(connection, seen))
    return [made[serial] for serial in serials]


def in_force(connection: sa.Connection, serials: Iterable[int]) -> dict[int, Review]:
    select = sa.select(covers.c.finding, reviews).join(reviews).order_by(reviews.c.id)
    return {
        row.finding: _review(row)
        for some in covering.batches(serials)
        for row in connection.execute(select.where(covers.c.finding.in_(some)))
    }


def extend_to(connection: sa.Connection, run: int, found: Sequence[Finding]) -> None:
    """Records which of a new run's findings the reviews so far cover."""
    covering.take_turn(connection, alone=False)
    decisions = _decisions(connection, (finding.key for finding in found))
    covered = (
        (serial_of(run, position), decision.id)
        for position, finding in enumerate(found)
        for decision in _covering(finding, decisions[finding.key])
    )
    covering.record(connection, covered)


def history(connection: sa.Connection, key: str) -> list[Review]:
    rows = connection.execute(sa.select(reviews).filter_by(key=key).order_by(reviews.c.id))
    return [_review(row) for row in rows]


def of_stored(connection: sa.Connection, keys: Mapping[int, str]) -> dict[int, Reviewed]:
    """By serial, given each finding's key. Only those that have changed are read whole."""
    select = sa.select(reviews.c.key).where(reviews.c.key.in_(set(keys.values())))
    if not (decided := set(connection.scalars(select))):
        return {}
    serials = {serial for serial, key in keys.items() if key in decided}
    found = {serial: Reviewed(review) for serial, review in in_force(connection, serials).items()}
    changed = dict(covering.read(connection, serials - set(found)))
    decisions = _decisions(connection, (finding.key for finding in changed.values()))
    return found | {serial: _reviewed(f, decisions[f.key]) for serial, f in changed.items()}


def applied(connection: sa.Connection, result: AuditResult) -> AuditResult:
    decisions = _decisions(connection, (finding.key for finding in result.findings))
    judged = [
        finding.model_copy(update=_reviewed(finding, decisions[finding.key])._asdict())
        for finding in result.findings
    ]
    outdated = [_outdated(f, f.earlier_review) for f in judged if f.earlier_review]
    warnings = [*outdated, *own_warnings(result)]
    return result.model_copy(update={"findings": judged, "warnings": warnings})


def own_warnings(result: AuditResult) -> list[str]:
    """Without those that reviews added, which a later review may take back."""
    return [warning for warning in result.warnings if not warning.startswith(OUTDATED)]


def _decisions(connection: sa.Connection, keys: Iterable[str]) -> dict[str, list[_Recorded]]:
    """By key, oldest first. Any finding that a review covers shows what its reviewer saw."""
    first = sa.select(sa.func.min(covers.c.finding)).where(covers.c.review == reviews.c.id)
    select = sa.select(reviews, first.scalar_subquery().label("seen")).order_by(reviews.c.id)
    found: dict[str, list[_Recorded]] = defaultdict(list)
    for some in covering.batches(keys):
        rows = connection.execute(select.where(reviews.c.key.in_(some))).all()
        seen = dict(covering.read(connection, (row.seen for row in rows if row.seen)))
        for row in rows:
            found[row.key].append(_Recorded(row.id, _review(row), seen.get(row.seen)))
    return found


def _covering(finding: Finding, decisions: Sequence[_Recorded]) -> list[_Recorded]:
    return [d for d in decisions if d.seen and is_same(d.seen, finding)]


def _reviewed(finding: Finding, decisions: Sequence[_Recorded]) -> Reviewed:
    if not decisions:
        return Reviewed()
    if holding := _covering(finding, decisions):
        return Reviewed(holding[-1].review)
    _, last, seen = decisions[-1]
    changed = change(seen, finding) if seen else "The store does not say what was reviewed."
    return Reviewed(None, EarlierReview(**dict(last), change=changed))


def _outdated(finding: Finding, earlier: EarlierReview) -> str:
    decided = "called a false positive" if earlier.state == "false_positive" else earlier.state
    return (
        f"{OUTDATED}{finding.label or finding.statement or finding.rule} ({finding.id}) was "
        f"{decided} by {earlier.by}, and needs a new decision. {earlier.change}"
    )


def _review(row: sa.Row[Any]) -> Review:
    return Review(
        state=row.state, by=row.reviewer, note=row.note, at=row.reviewed_at, identity=row.identity
    )
