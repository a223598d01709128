"""How AuditFlow's own systems answer a planted case."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.audit import audit_environment
from auditflow.environment import Environment
from auditflow.eval.answers import SOUND, Answer
from auditflow.eval.cases import NoEvidenceError
from auditflow.eval.statement import Figure, PlantedStatement
from auditflow.results import AuditResult, Finding
from auditflow.results.causes import findings_of
from auditflow.results.edits import FactEdit
from auditflow.results.evidence import FactView
from auditflow.rules.catalog import select_rules
from auditflow.rules.model import Check
from auditflow.rules.sweep import sweep
from auditflow.tools.cases import find_check

_RULES = "dqc,tieout"


class Lead(NamedTuple):
    check: Check  # the one that the team is asked about
    if_wrong: Answer  # the figure and value that the audit gives


def by_the_rules(env: Environment, case: PlantedStatement) -> Answer:
    """The first check of a figure that fails, with nothing weighed and no cause sought."""
    failed = (lead for lead in _checks(env, case) if lead.check.outcome == "violation")
    return next((lead.if_wrong for lead in failed), SOUND)


def lead_in(env: Environment, case: PlantedStatement) -> Lead:
    """A finding on the statement; or else an observation; or else its longest sum that holds."""
    result = audit_environment(env, select_rules(_RULES))
    explained = {id for cause in result.causes for id in findings_of(cause)}
    findings = sorted(result.findings, key=lambda finding: finding.id not in explained)
    for finding in (*findings, *result.observations):
        if finding.verdict == "violation" and finding.severity == "error":
            figure, value = _blamed(result, finding)
            if cell := figure and case.cell_of(figure):
                return Lead(find_check(env, finding.case), case.wrong(cell, value))
    held = [lead for lead in _checks(env, case) if lead.check.outcome == "consistent"]
    if not held:
        raise NoEvidenceError("no check covers a figure of the statement")
    return max(held, key=lambda lead: len(lead.check.relation.terms if lead.check.relation else ()))


def _blamed(result: AuditResult, finding: Finding) -> tuple[Figure | None, Decimal | None]:
    """No figure where the first cause is no wrong value, but, say, a fault of the calculation."""
    if cause := next((c for c in result.causes if finding.id in findings_of(c)), None):
        edits = (edit for edit in cause.edits if isinstance(edit, FactEdit))
        for edit in edits:
            if edit.before and edit.before.value not in (None, edit.after.value):
                return Figure.model_validate(vars(edit.before)), edit.after.value
        return None, None
    if finding.focus and finding.focus.value:
        expected = finding.focus.expected
        return Figure.of(finding.focus), None if expected is None else Decimal(expected)
    if finding.reported is None:
        return None, None
    return Figure.model_validate(vars(finding) | {"value": finding.reported}), finding.expected


def _checks(env: Environment, case: PlantedStatement) -> Iterator[Lead]:
    """Those with arithmetic, on one of the statement's figures."""
    concepts = {figure.concept for figure in case.cells.values()}
    for check in (c for rule in select_rules(_RULES) for c in sweep(env, rule).checks.values()):
        fact = check.fact
        if not (check.relation and fact and fact.value is not None and fact.concept in concepts):
            continue
        if cell := case.cell_of(Figure.of(FactView.of(env, fact))):
            yield Lead(check, case.wrong(cell, check.expected))
