"""The checks that a question is about."""

from collections.abc import Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.catalog import all_rules
from auditflow.rules.model import Check, Rule
from auditflow.rules.sweep import sweep
from auditflow.xbrl.values import CALCULATION, Fact


class Scope(NamedTuple):
    """What is empty is no restriction."""

    rules: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()  # roles
    concepts: tuple[str, ...] = ()
    year: int | None = None  # in which a period ends

    def selected_rules(self) -> list[Rule]:
        return [r for number, r in all_rules().items() if not self.rules or number in self.rules]


def checks_in(env: Environment, scope: Scope, rule: Rule) -> list[Check]:
    return [check for check in sweep(env, rule).checks.values() if _covers(env, scope, check)]


def further_checks(env: Environment, scope: Scope, rule: Rule) -> Iterator[Check]:
    """The rule's test on the totals meant, for statements and years that an audit leaves out."""
    totals = (c for role in scope.statements for c in env.networks.sources(CALCULATION, role))
    facts = [f for c in scope.concepts or dict.fromkeys(totals) for f in env.numbers_of(c)]
    for fact in facts:
        if rule.examine and not fact.dimensions and _in_year(scope, fact):
            yield from (check for check in rule.examine(env, fact) if _covers(env, scope, check))


def _covers(env: Environment, scope: Scope, check: Check) -> bool:
    case = check.case
    if check.fact and not _in_year(scope, check.fact):
        return False
    terms = check.relation.terms if check.relation else ()
    involved = {case.concept, *(term.fact.concept for term in terms)}
    if scope.concepts and involved.isdisjoint(scope.concepts):
        return False
    if not scope.statements or case.statement:
        return not scope.statements or case.statement in scope.statements
    showing = env.statements_showing(case.concept) if case.concept else []
    return any(statement.role in scope.statements for statement in showing)


def _in_year(scope: Scope, fact: Fact) -> bool:
    return scope.year is None or str(fact.period.end).startswith(str(scope.year))
