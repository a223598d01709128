"""Rule evaluation."""

from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import MAX_EVIDENCE, ArcView, Arithmetic, FactView, Part
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Check, Verdict
from auditflow.rules.wording import reported
from auditflow.tools.base import Tool
from auditflow.tools.cases import find_check
from auditflow.tools.lookups import aligned_numbers
from auditflow.xbrl.amounts import decimals_text, distance, grouped, plain
from auditflow.xbrl.values import CALCULATION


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
    return check_result(env, find_check(env, arguments))


def check_result(env: Environment, check: Check) -> CheckResult:
    role, relation = check.case.statement, check.relation
    facts = [relation.total, *(term.fact for term in relation.terms)] if relation else []
    return CheckResult(
        case=CaseName.of(check.case),
        verdict="undecided" if check.outcome == "skipped" else check.outcome,
        message=_message(env, check),
        fact=FactView.of(env, check.fact, role) if check.fact else None,
        expected=None if check.expected is None else plain(check.expected),
        arithmetic=_arithmetic(env, relation, role) if relation else None,
        path=[ArcView.of(arc) for arc in check.path[:MAX_EVIDENCE]],
        related=[FactView.of(env, fact, role) for fact in check.related[:MAX_EVIDENCE]],
        conflicting_duplicates=any(len(aligned_numbers(env, fact)) > 1 for fact in facts),
        partly_read=bool(env.filing.unread),
    )


def _message(env: Environment, check: Check) -> str:
    if check.outcome in ("skipped", "undecided"):
        return f"Not checked: {check.message.rstrip('.')}."
    if check.message or not check.relation:
        return check.message or "The rule is met."
    relation = check.relation
    subject = reported(env, relation.total, check.case.statement)
    if relation.comparison == "=":
        return f"{subject}, which agrees with its parts' sum of {grouped(relation.computed)}."
    side = "below" if relation.comparison == ">=" else "above"
    return f"{subject}, which is not {side} {grouped(relation.computed)}."


def _arithmetic(env: Environment, relation: Relation, role: str | None) -> Arithmetic:
    absent = []
    if relation.basis == "calculation":
        present = {term.fact.concept for term in relation.terms}
        arcs = env.graph.children(CALCULATION, relation.total.concept, role)
        absent = [arc.target for arc in arcs if arc.target not in present]
    return Arithmetic(
        basis=relation.basis,
        total=FactView.of(env, relation.total, role),
        comparison=relation.comparison,
        parts=[
            Part(weight=plain(term.weight), fact=FactView.of(env, term.fact, role))
            for term in relation.terms[:MAX_EVIDENCE]
        ],
        part_count=len(relation.terms),
        absent=absent[:MAX_EVIDENCE],
        constant=plain(relation.constant),
        computed=plain(relation.computed),
        gap=plain(distance(relation.total.amount, relation.computed)),
        tolerance=plain(relation.tolerance),
        decimals=decimals_text(relation.decimals),
    )


TOOLS = [Tool.of("rules", run) for run in (describe_rule, check_rule)]
