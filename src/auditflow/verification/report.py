"""Verifying each trail of a report, and that the report leaves out no failed check."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Literal, Protocol

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding, RuleResult
from auditflow.results.base import Result
from auditflow.results.from_check import finding_id, finding_of
from auditflow.results.question import Question
from auditflow.rules.catalog import all_rules, find_rule
from auditflow.rules.sweep import Sweep, sweep
from auditflow.solver.constraints import SolverTimeoutError
from auditflow.tools.cases import failures_beyond, find_check
from auditflow.verification import trail
from auditflow.verification.faults import Change, Fault, fault_of
from auditflow.verification.review import Work
from auditflow.verification.workflow import conflicts


class Replay(Protocol):
    """Makes a report's recorded choices again, with no model. `agents.replay` implements it."""

    def trail(self, env: Environment, fresh: Finding, saved: Finding) -> tuple[Finding, list[Work]]:
        """`fresh` as the choices in `saved` annotate it, and what the juniors submitted."""

    def question(
        self, env: Environment, report: AuditResult, saved: Question
    ) -> tuple[list[Sweep], Question] | None:
        """The checks that the question means, and its answer. None if it cannot be asked."""


class Verification(Result):
    schema_version: Literal[1] = 1
    trails: int
    steps: int
    faults: list[Fault]
    undecided: list[str]  # the findings on which the solver ran out of time
    same_filing: bool  # by its SHA-256
    rules_covered: list[str]
    partial: bool  # it has only some of those rules' checks, as the reports of `ask` and `check` do
    rules_not_covered: list[str]  # the rest of the catalogue
    failing_not_covered: list[str]  # the rules with a failed check that the report does not have

    @property
    def exit_status(self) -> int:
        return 1 if self.faults else 3 if self.undecided else 0


def listed_rules(report: AuditResult) -> list[str]:
    """Raises UsageError where they give nothing to verify."""
    if not report.rules:
        raise UsageError("the report lists no rules, so it vouches for nothing; audit the filing")
    if unknown := [rule.rule for rule in report.rules if rule.rule not in all_rules()]:
        raise UsageError(
            f"the report lists rule {unknown[0]!r}, which is not among `auditflow rules`; "
            "verify it with the release and plug-ins that made it"
        )
    return sorted({rule.rule for rule in report.rules})


def verify_report(env: Environment, report: AuditResult, replay: Replay) -> Verification:
    listed = listed_rules(report)
    faults: list[Fault | None] = []
    undecided = []
    same_release = report.versions.auditflow == version("auditflow-xbrl")
    if not (same_filing := report.filing.sha256 == env.filing.sha256):
        reason = f"it is a report on {report.filing.source}, whose bytes differ from this filing's"
        faults.append(_of_report("altered", reason))
    for finding in report.findings:
        try:
            known = report.filing.sha256, same_release, report.coverage is not None
            faults.append(verify_trail(env, finding, replay, *known))
        except SolverTimeoutError:
            undecided.append(finding.id)
    if report.question:
        faults += _of_answer(env, report, report.question, replay)
    else:
        for rule in report.rules:
            faults += _omissions(report, rule, sweep(env, find_rule(rule.rule)))
    for number in sorted({finding.case.rule for finding in report.findings} - set(listed)):
        faults.append(_of_report("dropped", f"rule {number} has findings, but is not listed"))
    others = [number for number in all_rules() if number not in listed]
    has_fewer = any(r.checked < sweep(env, find_rule(r.rule)).checked for r in report.rules)
    return Verification(
        trails=len(report.findings),
        steps=sum(len(finding.trail) for finding in report.findings),
        faults=list(filter(None, faults)),
        undecided=undecided,
        same_filing=same_filing,
        rules_covered=listed,
        partial=has_fewer or report.question is not None,
        rules_not_covered=others,
        failing_not_covered=list(dict.fromkeys(failures_beyond(env, report))),
    )


def verify_trail(
    env: Environment,
    finding: Finding,
    replay: Replay,
    sha256: str | None = None,
    same_release: bool = True,
    is_ranked: bool = True,
) -> Fault | None:
    """The first fault, if any. `sha256` is that of the filing as the report knew it.

    The first release did not rank its findings: it saved no severity, impact or focus.
    """
    try:
        check = find_check(env, finding.case)
    except UsageError as error:
        reason = f"this filing does not have its case: {error}"
        return Fault(finding=finding.id, step=None, change="altered", reason=reason)
    if finding.id != finding_id(sha256 or env.filing.sha256, check.case):
        reason = "its id and its case do not belong together"
        return Fault(finding=finding.id, step=None, change="altered", reason=reason)
    replayed, submissions = replay.trail(env, finding_of(env, check), finding)
    if not is_ranked:
        ranking = {name: getattr(finding, name) for name in ("severity", "impact", "focus")}
        replayed = replayed.model_copy(update=ranking)
    if not same_release:
        finding, replayed = _without_descriptions(finding), _without_descriptions(replayed)
    outcomes = {step.id: trail.written(step) for step in replayed.trail}
    outcomes[trail.FINDING] = dict(trail.stated(replayed))
    found = conflicts(
        trail.given(finding, replayed),
        trail.workflow(finding, submissions),
        lambda action: outcomes.get(action.id, {}),
    )
    conflict = next(found, None)
    return conflict and fault_of(finding.id, conflict, finding.trail, replayed.trail)


def _without_descriptions(finding: Finding) -> Finding:
    """Each release may word its rules' descriptions anew, and no finding depends on them."""
    steps = [
        step.model_copy(update={"result": step.result | {"description": None}})
        if step.tool == "describe_rule" and step.result
        else step
        for step in finding.trail
    ]
    return finding.model_copy(update={"trail": steps})


def _of_answer(
    env: Environment, report: AuditResult, question: Question, replay: Replay
) -> Iterator[Fault]:
    if (replayed := replay.question(env, report, question)) is None:
        yield _of_report("altered", "its question cannot be asked of this filing")
        return
    sweeps, answer = replayed
    listed, meant = [rule.rule for rule in report.rules], [swept.rule.number for swept in sweeps]
    if listed != meant:
        rules = f"{', '.join(meant) or 'none'}, not {', '.join(listed)}"
        yield _of_report("altered", f"its question means rules {rules}")
        return
    for rule, swept in zip(report.rules, sweeps, strict=True):
        yield from _omissions(report, rule, swept)
    if answer != question:
        yield _of_report("altered", f"its question's reading or answer differs: {answer.answer}")


def _omissions(report: AuditResult, stated: RuleResult, swept: Sweep) -> Iterator[Fault]:
    own = [finding for finding in report.findings if finding.case.rule == stated.rule]
    if (stated.status == "failed") != any(finding.verdict == "violation" for finding in own):
        yield _of_report("altered", f"rule {stated.rule}'s status does not go with its findings")
    # `check` reports on a part of the checks, and has a finding for each of them.
    decided = sum(finding.verdict != "undecided" for finding in own)
    if not report.question and len(report.rules) == 1 and own and stated.checked == decided:
        return
    cases = {finding.case.as_case() for finding in own}
    for case, check in swept.checks.items():
        if check.outcome in ("violation", "undecided") and case not in cases:
            yield _of_report("dropped", f"it lacks a finding of {case.code}: {check.message}")
    if (stated.status, stated.checked) != (swept.status, swept.checked):
        yield _of_report(
            "altered",
            f"rule {stated.rule} is {stated.status} after {stated.checked} checks in the report, "
            f"and {swept.status} after {swept.checked} when replayed",
        )


def _of_report(change: Change, reason: str) -> Fault:
    return Fault(finding=None, step=None, change=change, reason=reason)
