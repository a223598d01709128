"""Rule evaluation."""

from auditflow.environment import Environment
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import MAX_EVIDENCE, ArcView, Arithmetic, FactView
from auditflow.results.from_check import arithmetic_of, message_of, verdict_of
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Verdict
from auditflow.tools.base import Tool
from auditflow.tools.cases import find_check
from auditflow.tools.lookups import aligned_numbers
from auditflow.xbrl.amounts import plain


class RuleName(Shape):
    rule: str


class RuleView(Shape):
    rule: str
    title: str
    description: str


def describe_rule(env: Environment, arguments: RuleName) -> RuleView:
    """Say what a rule demands, and its exceptions."""
    rule = find_rule(arguments.rule)
    return RuleView(rule=rule.number, title=rule.title, description=rule.requirement)


class CheckResult(Shape):
    case: CaseName
    verdict: Verdict
    message: str
    fact: FactView | None
    expected: Amount | None
    arithmetic: Arithmetic | None
    path: list[ArcView]
    related: list[FactView]
    conflicting_duplicates: bool
    partly_read: bool = False  # some of the filing could not be read


def check_rule(env: Environment, arguments: CaseName) -> CheckResult:
    """Run a rule's checker on one case. No report is accepted before this has run."""
    check = find_check(env, arguments)
    role, relation = check.case.statement, check.relation
    facts = [relation.total, *(term.fact for term in relation.terms)] if relation else []
    return CheckResult(
        case=CaseName.of(check.case),
        verdict=verdict_of(check),
        message=message_of(env, check),
        fact=FactView.of(env, check.fact, role) if check.fact else None,
        expected=None if check.expected is None else plain(check.expected),
        arithmetic=arithmetic_of(env, check),
        path=[ArcView.of(arc) for arc in check.path[:MAX_EVIDENCE]],
        related=[FactView.of(env, fact, role) for fact in check.related[:MAX_EVIDENCE]],
        conflicting_duplicates=any(len(aligned_numbers(env, fact)) > 1 for fact in facts),
        partly_read=bool(env.filing.unread),
    )


TOOLS = [Tool.of("rules", run) for run in (describe_rule, check_rule)]
