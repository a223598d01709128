"""The checks that a question is about."""

from collections.abc import Iterable
from typing import NamedTuple

from auditflow.agents.questions.columns import shown_in
from auditflow.environment import Environment
from auditflow.rules.catalog import all_rules
from auditflow.rules.kit import Rule
from auditflow.rules.model import Check
from auditflow.rules.sweep import sweep
from auditflow.rules.tieout.selection import figures, upheld
from auditflow.xbrl.values import Fact


class Scope(NamedTuple):
    """An empty field is no restriction."""

    rules: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()  # roles
    concepts: tuple[str, ...] = ()
    year: int | None = None  # in which a period ends

    def selected_rules(self) -> list[Rule]:
        rules = (rule for rule in all_rules().values() if not rule.family.is_evidence)
        return [rule for rule in rules if not self.rules or rule.number in self.rules]


def checks_in(env: Environment, scope: Scope, rule: Rule) -> list[Check]:
    return [check for check in sweep(env, rule).checks.values() if covers(env, scope, check)]


def failed_ties(env: Environment, scope: Scope, known: Iterable[Check]) -> list[Check]:
    """The tie-out's findings that the question means, but for the sums and signs that `known`
    already fails."""
    failed = [(c, c.relation) for c in known if c.relation and c.outcome == "violation"]
    sums = {figures(relation) for _, relation in failed}
    signs = {(c.fact, c.expected) for c, relation in failed if relation.basis == "sign"}
    asks_for_sums = any(rule.kind == "sum" for rule in scope.selected_rules())
    found = []
    for each in upheld(env):
        meant = [c for c in each.checks if not scope.rules or (asks_for_sums and c.relation)]
        is_same_sum = any(c.relation and figures(c.relation) in sums for c in each.checks)
        if not is_same_sum and signs.isdisjoint((c.fact, c.expected) for c in each.checks):
            found += [each.checks[0]] if any(covers(env, scope, c) for c in meant) else []
    return found


def years_of(env: Environment, scope: Scope) -> list[int]:
    """The years with figures for the scope's lines, or its statements, or else the filing."""
    if scope.concepts:
        facts = [fact for concept in scope.concepts for fact in env.numbers_of(concept)]
    elif scope.statements:
        facts = [fact for role in scope.statements for fact in shown_in(env, role)]
    else:
        facts = [fact for fact in env.facts if fact.value is not None]
    return sorted({fact.period.end.year for fact in facts if fact.period.end})


def dated_fact(check: Check) -> Fact | None:
    """None where the check is of the filing's structure, which all its years share."""
    return check.fact or (check.relation.total if check.relation else None)


def covers(env: Environment, scope: Scope, check: Check) -> bool:
    case = check.case
    if (fact := dated_fact(check)) and not in_year(scope, fact):
        return False
    terms = check.relation.terms if check.relation else ()
    involved = {case.concept, *(term.fact.concept for term in terms)}
    if scope.concepts and involved.isdisjoint(scope.concepts):
        return False
    if not scope.statements or case.statement:
        return not scope.statements or case.statement in scope.statements
    showing = env.statements_showing(case.concept) if case.concept else []
    return any(statement.role in scope.statements for statement in showing)


def in_year(scope: Scope, fact: Fact) -> bool:
    return scope.year is None or str(fact.period.end).startswith(str(scope.year))
