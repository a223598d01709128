"""Running every check of a rule, and saying how the rule ended."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.gaps import gaps
from auditflow.environment.reading import EVERY_FACT, note_all, noting_reads
from auditflow.environment.relation import Relation
from auditflow.rules.kit import Rule
from auditflow.rules.kit.runner import RuleRunner
from auditflow.rules.model import Assertion, Case, Check
from auditflow.xbrl.values import Fact

Status: TypeAlias = Literal["passed", "failed", "not_applicable", "undecided"]

_ALL_SKIPPED = "the rule skips all that it would check here"


@dataclass(frozen=True)
class Sweep:
    rule: Rule
    checks: dict[Case, Check]
    status: Status
    checked: int
    reason: str | None  # a failed rule has one too, when it could not check everything
    missing_files: tuple[str, ...] = ()  # published ones, with which it could check more
    gaps: tuple[str, ...] = ()  # all that the filing lacks for it; `reason` names only one
    read: Set[str] = frozenset({EVERY_FACT})  # the concepts and axes whose facts it asked for

    def may_have_read(self, facts: Iterable[Fact]) -> bool:
        # Other rules may get at facts in ways that nothing notes.
        if EVERY_FACT in self.read or not self.rule.is_dqc:
            return True
        return any(not self.read.isdisjoint((fact.concept, *fact.axes)) for fact in facts)


def sweep(env: Environment, rule: Rule) -> Sweep:
    return env.remember(("sweep", rule.number), lambda: _run(env, rule))


def by_case(checks: Iterable[Check]) -> dict[Case, Check]:
    """Drops repeats. Conflicting duplicates, whose cases would be equal, are numbered."""
    found: dict[Case, Check] = {}
    numbers: dict[Case, dict[tuple[object, ...], int]] = {}
    for check in checks:
        case = check.case
        if (first := found.setdefault(case, check)) is check:
            continue
        seen = numbers.setdefault(case, {first[1:]: 1})
        if (number := seen.setdefault(check[1:], len(seen) + 1)) > 1:
            case = case._replace(detail=f"{case.detail or ''} ({number})".strip())
            found[case] = check._replace(case=case)
    return found


def examine(env: Environment, rule: Rule, facts: Sequence[Fact]) -> list[Check]:
    """The checks on facts that a user names, in whatever statement and period."""
    if rule.by_any_fact:
        swept = sweep(env, rule)
        found = [c for c in swept.checks.values() if c.relation and _involves(c.relation, facts)]
        obstacle = swept.reason if swept.missing_files and not found else None
    else:
        run = RuleRunner(env, rule)
        for fact in facts:
            run.on(fact)
        found, obstacle = list(by_case(run.checks).values()), run.obstacle and run.obstacle.reason
    if obstacle:
        unnumbered = Assertion(rule.number, rule.code(0))
        return [unnumbered.check("undecided", fact, obstacle) for fact in facts]
    return found


def _involves(relation: Relation, facts: Sequence[Fact]) -> bool:
    return relation.total in facts or any(term.fact in facts for term in relation.terms)


def _run(env: Environment, rule: Rule) -> Sweep:
    if rule.exemption and (exemption := rule.exemption(env)):
        return Sweep(rule, {}, "not_applicable", 0, exemption)
    run, read = noting_reads(RuleRunner(env, rule).all)
    note_all(read)
    reason, url = run.obstacle or (None, None)
    parts = (*rule.family.relies_on, *rule.relies_on)
    lacking = tuple(gap for part in parts for gap in gaps(env, part))
    obstacle = reason or _unread(env, rule) or next(iter(lacking), None)
    swept = summarise(env, rule, run.checks, obstacle)
    return replace(swept, missing_files=(url,) if url else (), gaps=lacking, read=read.names())


def summarise(
    env: Environment, rule: Rule, made: Iterable[Check], obstacle: str | None = None
) -> Sweep:
    checks = by_case(made)
    counts = Counter(check.outcome for check in checks.values())
    undecided = (check.message for check in checks.values() if check.outcome == "undecided")
    reason = obstacle or next(undecided, None) or _unread(env, rule)
    checked = counts["violation"] + counts["consistent"]
    if counts["violation"]:
        return Sweep(rule, checks, "failed", checked, reason)
    if reason:
        return Sweep(rule, checks, "undecided", checked, reason)
    if checked:
        return Sweep(rule, checks, "passed", checked, None)
    return Sweep(rule, checks, "not_applicable", 0, _ALL_SKIPPED if checks else rule.idle)


def _unread(env: Environment, rule: Rule) -> str | None:
    if rule.family.is_validator or not (unread := env.filing.unread):
        return None
    return f"{len(unread)} of the filing's facts and relationships could not be read; see warnings"
