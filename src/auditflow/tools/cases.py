"""Finding the checks that a case's name means."""

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.case import CaseName
from auditflow.rules.catalog import all_rules, find_rule, is_tie
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import examine, sweep
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.selection import cases_for_team
from auditflow.tools.lookups import matching
from auditflow.tools.names import find_concept, find_dimensions, find_period, find_statements
from auditflow.xbrl.values import Fact


def find_check(env: Environment, name: CaseName) -> Check:
    checks = find_checks(env, name)
    if len(checks) > 1:
        fields = [f for f in Case._fields if len({getattr(c.case, f) for c in checks}) > 1]
        choices = "; ".join(
            ", ".join(f"{field} {getattr(check.case, field)}" for field in fields)
            for check in checks[:5]
        )
        raise UsageError(f"{len(checks)} cases match; name one of: {choices}")
    return checks[0]


def find_checks(env: Environment, name: CaseName) -> list[Check]:
    """The sweep's checks where it made any, and otherwise the rule's test on the fact named."""
    rule = find_rule(name.rule)
    swept = sweep(env, rule).checks
    case = name.as_case()
    if case in swept and swept[case].outcome != "skipped":
        return [swept[case]]
    concept = find_concept(env, name.concept) if name.concept else None
    facts = _facts(env, concept, name) if concept and name.period else []
    about = [
        check
        for check in swept.values()
        if (check.fact in facts if name.period else check.case.concept == concept)
    ]
    about = _narrowed(env, about, name)
    made = [check for check in about if check.outcome != "skipped"]
    numbers = [fact for fact in facts if fact.value is not None]
    found = made or _narrowed(env, examine(env, rule, numbers), name) or about
    if not found:  # a rule may test a concept, whatever its facts
        whole = (c for c in swept.values() if c.case.concept == concept and not c.case.period)
        found = _narrowed(env, [c for c in whole if c.outcome != "skipped"], name)
    if not found:
        subject = f"{concept} for {name.period}" if name.period else concept or "that"
        raise UsageError(
            f"rule {rule.number} ({rule.title}) has nothing to check on {subject}; "
            "check the concept, the dimensions and the statement"
        )
    return [check for check in found if check.case == case] or found


def is_swept(env: Environment, check: Check) -> bool:
    """Whether an audit makes this check too."""
    return sweep(env, find_rule(check.case.rule)).checks.get(check.case) == check


def failures_beyond(env: Environment, result: AuditResult, with_ties: bool = True) -> list[str]:
    """The rule's number, for each finding of a full audit that the result does not have."""
    rules = [r for r in all_rules().values() if with_ties or not r.family.is_evidence]
    standing_for = cases_for_team(env, [sweep(env, rule) for rule in rules])
    cases = (finding.case.as_case() for finding in result.findings)
    shown = {standing_for[case].case for case in cases if case in standing_for}
    return [
        case.rule
        for case, check in {check.case: check for check in standing_for.values()}.items()
        if check.outcome == "violation" and case not in shown
        if not is_tie(case.rule) or log_odds(check.indicators) > 0
    ]


def _facts(env: Environment, concept: str, name: CaseName) -> list[Fact]:
    dimensions = find_dimensions(env, name.dimensions)
    in_time = matching(env, concept, find_period(name.period or ""))
    facts = [f for f in in_time if f.dimensions == dimensions and name.unit in (None, f.unit)]
    if facts:
        return facts
    if in_time:
        pairs = {" ".join(map("=".join, f.dimensions)) or "no dimension" for f in in_time}
        hint = f"it is reported with: {'; '.join(sorted(pairs)[:6])}"
        hint += f"; and {len(pairs) - 6} more" if len(pairs) > 6 else ""
        raise UsageError(f"{concept} has no such fact for {name.period}; {hint}")
    periods = sorted({str(fact.period) for fact in env.facts_of(concept)}, reverse=True)
    hint = f"its periods are {', '.join(periods[:8])}" if periods else "it has no fact at all"
    raise UsageError(f"{concept} has no fact for {name.period}; {hint}")


def _narrowed(env: Environment, checks: list[Check], name: CaseName) -> list[Check]:
    roles = find_statements(env, name.statement) if name.statement else None
    axis = find_concept(env, name.axis) if name.axis else None
    return [
        check
        for check in checks
        if (roles is None or check.case.statement in (*roles, None))
        and axis in (None, check.case.axis)
        and name.code in (None, check.case.code)
        and name.detail in (None, check.case.detail)
    ]
