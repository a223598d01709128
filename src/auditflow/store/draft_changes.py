"""What a draft fixed, introduced and kept, as `auditflow diff` says it."""

from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.results import AuditResult
from auditflow.results.diff import Diff, compare, tag_of
from auditflow.results.history import HISTORY_RULE
from auditflow.store import loading
from auditflow.store.draft_lists import Draft
from auditflow.store.store import Store


class Counts(NamedTuple):
    fixed: int
    by_removal: int  # of the fixed ones
    introduced: int
    remaining: int
    not_rechecked: int
    numbers: int | None  # changed, added or removed; None if they were not compared
    warnings: int


class _Audits(NamedTuple):
    """Any new audit of a draft changes this, so it can key a cache."""

    runs: tuple[int, ...]
    last: object


def changes(store: Store, old: Draft, new: Draft) -> Diff:
    """Without trails or reviews. Neither draft may be a removed one."""
    return _changes(store, _audits(old), _audits(new))


def counts(store: Store, old: Draft, new: Draft) -> Counts:
    return _counts(store, _audits(old), _audits(new))


def fixed_by_removal(diff: Diff) -> set[str]:
    """The ids of the fixed findings whose number is no longer tagged as it was."""
    gone = set(map(tag_of, diff.numbers.removed if diff.numbers else ()))
    return {
        finding.id
        for finding in diff.fixed
        if tag_of(finding) in gone or (finding.focus and tag_of(finding.focus) in gone)
    }


def _audits(draft: Draft) -> _Audits:
    return _Audits(tuple(draft.standing_runs), draft.audited_at)


@lru_cache(maxsize=4096)
def _counts(store: Store, old: _Audits, new: _Audits) -> Counts:
    diff = _changes(store, old, new)
    return Counts(
        fixed=len(diff.fixed),
        by_removal=len(fixed_by_removal(diff)),
        introduced=len(diff.introduced),
        remaining=len(diff.remaining),
        not_rechecked=len(diff.not_rechecked),
        numbers=diff.numbers.total if diff.numbers else None,
        warnings=len(diff.warnings),
    )


@lru_cache(maxsize=8)
def _changes(store: Store, old: _Audits, new: _Audits) -> Diff:
    with store.database.reading() as connection:
        return compare(_standing(connection, old.runs), _standing(connection, new.runs))


def _standing(connection: sa.Connection, runs: tuple[int, ...]) -> AuditResult:
    """One result, in which each rule's part is from the run that stands for it."""
    parts = [_standing_part(connection, run) for run in runs]
    covered = [part.coverage for part in parts if part.coverage]
    compared = (part for part in parts if any(rule.rule == HISTORY_RULE for rule in part.rules))
    lists = ("rules", "findings", "observations")
    return parts[0].model_copy(
        update={name: [item for part in parts for item in getattr(part, name)] for name in lists}
        | {
            "coverage": max(covered, key=lambda coverage: coverage.tied, default=None),
            "previous": next(compared, parts[0]).previous,
            "numbers": next((part.numbers for part in parts if part.numbers), None),
        }
    )


def _standing_part(connection: sa.Connection, run: int) -> AuditResult:
    rules, result = loading.standing_rules(connection, run), loading.load_outline(connection, run)
    return result.model_copy(
        update={
            "rules": [rule for rule in result.rules if rule.rule in rules],
            "findings": [f for f in result.findings if f.case.rule in rules],
            "observations": [f for f in result.observations if f.case.rule in rules],
        }
    )
