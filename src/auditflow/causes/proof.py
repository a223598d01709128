"""The proof of a repair: the rules and the whole tie-out, run again on the repaired filing."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from auditflow.causes.checks import CheckIndex, figures_of
from auditflow.causes.repairs import Repair
from auditflow.causes.ties import Ties, tie_key
from auditflow.environment import Environment
from auditflow.rules.catalog import is_tie
from auditflow.rules.kit.runner import PluginError
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, sweep
from auditflow.rules.tieout.discrepancies import Discrepancy
from auditflow.rules.tieout.selection import cases_for_team


class Proof(NamedTuple):
    """That a repair breaks nothing that holds."""

    resolves: list[Case]
    reveals: int  # ties that failed before, and that only the repair turns into findings
    brings: list[Case]  # findings that the fault may have hidden. With any, it is not offered


def prove(checks: CheckIndex, repair: Repair, repaired: Environment) -> Proof | None:
    if (by_rules := _by_rules(checks, repair, repaired)) is None:
        return None
    resolved, brought = by_rules
    if not checks.with_ties:
        return Proof(resolved, 0, brought)
    before, after = checks.ties, Ties(repaired)
    changed = [new for _, new in repair.changes]
    if before.broken(after, [] if repair.restructures else changed):
        return None
    remaining = {tie_key(check) for each in after.upheld for check in each.checks}
    for each in before.upheld:
        if remaining.isdisjoint(map(tie_key, each.checks)):
            closed = (c for c in each.checks if tie_key(c) not in after.failing_keys)
            resolved += [check.case for check in closed if check.case in checks.violations]
        elif _lead(checks, each) in resolved:
            return None  # a rule's finding would go, and the tie that it stood for take its place
    known, reveals = {tie_key(check) for each in before.upheld for check in each.checks}, 0
    ids = {fact.id for fact in changed}
    for each in after.upheld:
        if not before.failing_keys.isdisjoint(keys := set(map(tie_key, each.checks))):
            reveals += known.isdisjoint(keys)
        elif any(fact.id in ids for check in each.checks for fact in figures_of(check)):
            return None
        else:
            brought.append(each.checks[0].case)
    return Proof(resolved, reveals, brought)


def _by_rules(
    checks: CheckIndex, repair: Repair, repaired: Environment
) -> tuple[list[Case], list[Case]] | None:
    """The findings that go, and those that come.

    Every rule runs again: one that made no check on a fact may make one on its new value. Where
    only amounts change, a rule that never read those facts would end as it did.
    """
    resolved, brought = [], []
    changed = [new for _, new in repair.changes]
    only_amounts = repaired.has_structure_of(checks.env)
    for before in checks.sweeps:
        if only_amounts and not before.may_have_read(changed):
            continue
        try:
            after = sweep(repaired, before.rule)
        except PluginError:
            return None
        was = {case: fault_of(check, repair.renamed) for case, check in _open(before)}
        now = {fault_of(check, {}): check for _, check in _open(after)}
        known = set(was.values())
        new = [check for fault, check in now.items() if fault not in known]
        if _is_less_complete(before, after) or any(_held(before, check) for check in new):
            return None
        brought += [check.case for check in new]
        gone = (case for case, fault in was.items() if fault not in now)
        resolved += [case for case in gone if _is_cleared(case, before, after)]
    return resolved, brought


def _held(before: Sweep, check: Check) -> bool:
    """A wrong number can meet a bound that the right one does not, so that shows nothing."""
    old, relation = before.checks.get(check.case), check.relation
    is_bound = relation is not None and relation.comparison != "=" and relation.basis != "sign"
    return old is not None and old.outcome == "consistent" and not is_bound


def _is_cleared(case: Case, before: Sweep, after: Sweep) -> bool:
    if before.checks[case].outcome != "violation":
        return False
    if (check := after.checks.get(case)) is None:
        return not is_incomplete(after)  # the rule may have stopped short of it
    return check.outcome == "consistent" or check.relation is None or check.relation.holds


def _open(swept: Sweep) -> Iterator[tuple[Case, Check]]:
    return (each for each in swept.checks.items() if each[1].outcome in ("violation", "undecided"))


def fault_of(check: Check, names: Mapping[str, str]) -> Hashable:
    """One that stays under a concept's new name, or on another member, is not cleared, nor new."""
    case = check.case
    if check.relation and check.relation.basis == "dimension":
        case = case._replace(dimensions=check.relation.total.dimensions, detail=None)
    pairs = frozenset((names.get(axis, axis), names.get(m, m)) for axis, m in case.dimensions)
    concept = case.concept and names.get(case.concept, case.concept)
    return check.outcome, case._replace(concept=concept, dimensions=()), pairs


def _lead(checks: CheckIndex, discrepancy: Discrepancy) -> Case | None:
    """The finding of a rule under which a discrepancy is reported."""
    env = checks.env

    def leads() -> dict[Case, Case]:
        sweeps = [sweep(env, rule) for rule in checks.rules if not rule.family.is_validator]
        return {case: lead.case for case, lead in cases_for_team(env, sweeps).items()}

    known = env.remember(("leads", *(rule.number for rule in checks.rules)), leads)
    found = (known.get(check.case) for check in discrepancy.checks)
    return next((case for case in found if case and not is_tie(case.rule)), None)


def is_incomplete(swept: Sweep) -> bool:
    return bool(swept.reason) and swept.status != "not_applicable"


def _is_less_complete(before: Sweep, after: Sweep) -> bool:
    return is_incomplete(after) and after.reason not in (before.reason, *before.gaps)
