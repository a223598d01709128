"""A company's faults from one report to the next.

A fault is a finding without its period and amounts, so that it can recur.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.results import RuleResult
from auditflow.results.diff import skips
from auditflow.results.history import HISTORY_RULE
from auditflow.results.numbers import Line
from auditflow.store import loading
from auditflow.store.covering import batches
from auditflow.store.draft_lists import Draft
from auditflow.store.rows import RESULT
from auditflow.store.store import Store
from auditflow.store.tables import findings

_PERIODIC = ("10-K", "10-Q", "20-F", "40-F")


class Fault(NamedTuple):
    """By its most important finding."""

    id: str
    rule: str
    rule_number: str
    concept: str | None
    label: str | None
    statement: str | None
    members: str | None


@dataclass
class FaultChanges:
    new: list[Fault] = field(default_factory=list)
    again: list[Fault] = field(default_factory=list)
    first_checked: list[Fault] = field(default_factory=list)  # no earlier report can tell
    gone: list[Fault] = field(default_factory=list)
    not_rechecked: list[Fault] = field(default_factory=list)
    not_reported: list[Fault] = field(default_factory=list)  # the filing has nothing of the kind


class _Scope(NamedTuple):
    """What a draft's audits looked at."""

    rules: dict[str, RuleResult]
    concepts: frozenset[str] | None  # of its numbers; None if an earlier release stored it
    observed: frozenset[str | None]  # concepts whose ties fail, short of a finding

    def covers(self, fault: Fault) -> bool:
        """Whether the fault would have been found, had the filing had it."""
        rule = self.rules.get(fault.rule_number)
        return bool(
            rule
            and (rule.checked or rule.rule != HISTORY_RULE)
            and not rule.is_incomplete
            and not skips(rule, fault.statement, fault.label, None)
            and fault.concept not in self.observed
        )


def changes(store: Store, history: Sequence[Draft]) -> dict[str, FaultChanges]:
    """By SHA-256, for all of a company's current drafts, latest first. Annual and quarterly reports
    are compared with each other, and any other form with its like."""
    faults, series = _faults(store, history), defaultdict(list)
    for draft in reversed(history):
        form = (draft.form or "").upper().removesuffix("/A")
        series[form.startswith(_PERIODIC) or form].append(draft)
    found: dict[str, FaultChanges] = {}
    for drafts in series.values():
        found |= _follow(store, drafts, faults)
    return found


def _follow(
    store: Store, series: Sequence[Draft], faults: dict[str, dict[Hashable, Fault]]
) -> dict[str, FaultChanges]:
    found, seen = {}, set[Hashable]()
    unsettled: dict[Hashable, tuple[Fault, Draft]] = {}
    for index, draft in enumerate(series):
        own, earlier = faults[draft.sha256], series[:index]
        whole = [other for other in reversed(earlier) if not other.checked_nothing]
        found[draft.sha256] = change = FaultChanges()
        for identity, fault in own.items():
            if identity in seen:
                change.again.append(fault)
            elif any(_scope(store, other).covers(fault) for other in whole):
                change.new.append(fault)
            else:
                change.first_checked.append(fault)
        for identity, (fault, source) in list(unsettled.items()):
            if identity in own:
                continue
            if _lacks_subject(store, draft, source, fault):
                if source is earlier[-1]:  # said once: the line may never come back
                    change.not_reported.append(fault)
            elif _clears(store, draft, fault):
                change.gone.append(unsettled.pop(identity)[0])
            else:
                change.not_rechecked.append(fault)
        seen |= own.keys()
        unsettled |= {identity: (fault, draft) for identity, fault in own.items()}
    return found


def _lacks_subject(store: Store, draft: Draft, source: Draft, fault: Fault) -> bool:
    """The fault's line is not in the filing, or its rule found nothing to check there."""
    then, now = _scope(store, source), _scope(store, draft)
    if now.covers(fault) and not now.rules[fault.rule_number].checked:
        return True
    return now.concepts is not None and (
        fault.concept in (then.concepts or ()) and fault.concept not in now.concepts
    )


def _clears(store: Store, draft: Draft, fault: Fault) -> bool:
    """An amendment may be only a cover, so it clears no more than the lines that it has."""
    scope = _scope(store, draft)
    is_amendment = (draft.form or "").upper().endswith("/A")
    return scope.covers(fault) and (not is_amendment or fault.concept in (scope.concepts or ()))


def _faults(store: Store, history: Sequence[Draft]) -> dict[str, dict[Hashable, Fault]]:
    c, found = findings.c, defaultdict[str, dict[Hashable, Fault]](dict)
    hashes = {run: draft.sha256 for draft in history for run in draft.standing_runs}
    select = sa.select(c.run, c.dimensions, *(c[name] for name in Fault._fields))
    select = select.where(c.standing, c.verdict == "violation").order_by(c.serial.desc())
    with store.database.reading() as connection:
        for some in batches(hashes):
            for run, dimensions, *fields in connection.execute(select.where(c.run.in_(some))):
                fault, members = Fault(*fields), frozenset((dimensions or {}).items())
                identity = fault.rule, fault.concept or fault.statement, members
                found[hashes[run]].setdefault(identity, fault)
    return found


def _scope(store: Store, draft: Draft) -> _Scope:
    return _stored_scope(store, tuple(draft.standing_runs), draft.audited_at)


@lru_cache(maxsize=256)
def _stored_scope(store: Store, runs: tuple[int, ...], audited_at: object) -> _Scope:
    """`audited_at` only keys the cache."""
    rules: dict[str, RuleResult] = {}
    observed, concepts = set(), None
    with store.database.reading() as connection:
        for run in runs:
            standing = loading.standing_rules(connection, run)
            result = loading.document(connection, run, RESULT)
            rules |= {r["rule"]: RuleResult(**r) for r in result["rules"] if r["rule"] in standing}
            observed |= {each["concept"] for each in result.get("observations", ())} - {None}
            if concepts is None and (numbers := loading.document(connection, run, loading.NUMBERS)):
                concepts = frozenset(Line(*line).concept for line in numbers["lines"])
    return _Scope(rules, concepts, frozenset(observed))
