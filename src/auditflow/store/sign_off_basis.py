"""What a sign-off is bound to: a draft's hash, its coverage, its findings and their decisions.

No run's number is part of it, so another audit with the same answers changes nothing.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.results.base import Result
from auditflow.results.sign_off import Scope
from auditflow.rules import catalog
from auditflow.store.tables import (
    covers,
    drafts,
    findings,
    observations,
    reviews,
    rule_results,
    runs,
)

_NAMED = 3


class _Rule(NamedTuple):
    status: str
    checked: int
    is_incomplete: bool
    observations: int


class _Finding(NamedTuple):
    name: str
    verdict: str
    reported: Decimal | None
    expected: Decimal | None


class _Decision(NamedTuple):
    id: int  # so that a decision which is changed and changed back is another
    state: str
    by: str


class Basis(Result):
    sha256: str
    report: str
    rules: dict[str, _Rule]
    numbers: int | None
    tied: int
    findings: dict[str, _Finding]
    decisions: dict[str, _Decision]  # those in force, by their finding's id

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    def scope(self) -> Scope:
        violations = [id for id, found in self.findings.items() if found.verdict == "violation"]
        states = Counter(self.decisions[id].state for id in violations if id in self.decisions)
        rules = self.rules.values()
        return Scope(
            open=len(violations) - states["waived"],
            confirmed=states["confirmed"],
            false_positives=states["false_positive"],
            waived=states["waived"],
            undecided=len(self.findings) - len(violations),
            observations=sum(rule.observations for rule in rules),
            rules=len(rules),
            incomplete_rules=sum(rule.is_incomplete for rule in rules),
            rules_not_run=len(catalog.all_rules().keys() - self.rules.keys()),
            checks=sum(rule.checked for rule in rules),
            numbers=self.numbers,
            tied=self.tied,
        )


def read(
    connection: sa.Connection, hashes: Sequence[str], run: int | None = None
) -> dict[str, Basis]:
    """By SHA-256: what stands of these drafts, or else what one run found."""
    chosen = runs.c.sha256.in_(hashes) if run is None else runs.c.id == run
    select = sa.select(runs.c.id, runs.c.sha256, runs.c.numbers, runs.c.tied, drafts.c.report)
    select = select.join(drafts, drafts.c.sha256 == runs.c.sha256).where(chosen)
    audits = connection.execute(select).all()
    rules = _rules(connection, [audit.id for audit in audits], run is None)
    found, decided = _findings(connection, [audit.id for audit in audits], run is None)
    by_draft = defaultdict(list)
    for audit in audits:
        by_draft[audit.sha256].append(audit)
    return {
        sha256: Basis.model_construct(
            sha256=sha256,
            report=own[0].report,
            rules=dict(sorted(item for audit in own for item in rules[audit.id])),
            numbers=max((a.numbers for a in own if a.numbers is not None), default=None),
            # An audit of other rules ties nothing, and unties nothing.
            tied=max((a.tied or 0 for a in own if _has_ties(rules[a.id])), default=0),
            findings=dict(sorted(item for audit in own for item in found[audit.id].items())),
            decisions=dict(sorted(item for audit in own for item in decided[audit.id].items())),
        )
        for sha256, own in by_draft.items()
    }


def _has_ties(rules: Sequence[tuple[str, _Rule]]) -> bool:
    return any(catalog.is_tie(number) for number, _ in rules)


def _rules(
    connection: sa.Connection, ids: Sequence[int], standing: bool
) -> dict[int, list[tuple[str, _Rule]]]:
    pair = observations.c.run, observations.c.rule_number
    counts = sa.select(*pair, sa.func.count()).where(pair[0].in_(ids)).group_by(*pair)
    observed = {(run, rule): count for run, rule, count in connection.execute(counts)}
    c = rule_results.c
    select = sa.select(c.run, c.rule, c.status, c.checked, c.reason).where(c.run.in_(ids))
    found = defaultdict(list)
    for run, rule, status, checked, reason in connection.execute(
        select.where(c.standing) if standing else select
    ).all():
        is_incomplete = bool(reason) and status != "not_applicable"
        found[run].append(
            (rule, _Rule(status, checked, is_incomplete, observed.get((run, rule), 0)))
        )
    return found


def _findings(
    connection: sa.Connection, ids: Sequence[int], standing: bool
) -> tuple[dict[int, dict[str, _Finding]], dict[int, dict[str, _Decision]]]:
    c = findings.c
    which = c.run.in_(ids), c.verdict != "consistent", *([c.standing] if standing else ())
    found: dict[int, dict[str, _Finding]] = defaultdict(dict)
    name = sa.func.coalesce(c.label, c.statement, c.rule)
    select = sa.select(c.run, c.id, name, c.verdict, c.reported, c.expected).where(*which)
    for run, id, *fields in connection.execute(select).all():
        found[run][id] = _Finding(*fields)
    decided: dict[int, dict[str, _Decision]] = defaultdict(dict)
    decisions = (
        sa.select(c.run, c.id, reviews.c.id, reviews.c.state, reviews.c.reviewer)
        .select_from(findings.join(covers).join(reviews))
        .where(*which)
    )
    for run, id, *fields in connection.execute(decisions.order_by(reviews.c.id)).all():
        if id in found[run]:  # an audit may have been stored between the two queries
            decided[run][id] = _Decision(*fields)  # the last is in force
    return found, decided


def differences(then: Basis, now: Basis) -> list[str]:
    """In sentences. There are none if a signature on the one holds for the other."""
    moved = ["The draft was moved to another report."] if then.report != now.report else []
    return [*moved, *_of_decisions(then, now), *_of_findings(then, now), *_of_coverage(then, now)]


def _of_decisions(then: Basis, now: Basis) -> Iterator[str]:
    changed = defaultdict(list)
    for id, found in now.findings.items():
        decision = now.decisions.get(id)
        if id in then.findings and decision != then.decisions.get(id):
            changed[decision and (decision.by, decision.state)].append(found.name)
    for made, names in changed.items():
        what = f"{made[0]} decided “{made[1].replace('_', ' ')}”" if made else "No decision holds"
        yield f"{what} on {_listed(names, 'finding')}."


def _of_findings(then: Basis, now: Basis) -> Iterator[str]:
    old, new = then.findings, now.findings
    for verb, names in (
        ("added", [new[id].name for id in new if id not in old]),
        ("dropped", [old[id].name for id in old if id not in new]),
        # A finding's name is only wording.
        ("changed", [new[id].name for id in new if id in old and old[id][1:] != new[id][1:]]),
    ):
        if names:
            yield f"A later audit {verb} {_listed(names, 'finding')}."


def _of_coverage(then: Basis, now: Basis) -> Iterator[str]:
    old, new = then.rules, now.rules
    for verb, numbers in (
        ("added", [number for number in new if number not in old]),
        ("dropped", [number for number in old if number not in new]),
        ("changed the result or coverage of", [n for n in new if old.get(n, new[n]) != new[n]]),
    ):
        if numbers:
            yield f"A later audit {verb} {_listed(numbers, 'rule')}."
    if (then.tied, then.numbers) != (now.tied, now.numbers):
        yield f"The numbers tied went from {_tied(then)} to {_tied(now)}."


def _tied(basis: Basis) -> str:
    return "none" if basis.numbers is None else f"{basis.tied:,} of {basis.numbers:,}"


def _listed(names: Sequence[str], noun: str) -> str:
    distinct = list(dict.fromkeys(names))
    some = "; ".join(distinct[:_NAMED]) + ("; …" if distinct[_NAMED:] else "")
    return f"{len(names):,} {noun}{'s' * (len(names) > 1)} ({some})"
