"""Verifying each trail of a report, and that the report leaves out no failed check."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Literal, Protocol

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding
from auditflow.results.acceptance import acceptance_of
from auditflow.results.base import Result
from auditflow.results.decisions import is_observation, statuses_after
from auditflow.results.from_check import finding_id, finding_of
from auditflow.results.from_ties import coverage_of
from auditflow.results.question import Question
from auditflow.rules.catalog import OFFICIAL, all_rules, find_rule, is_tie
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, sweep
from auditflow.rules.tieout.selection import cases_for_team, focused
from auditflow.solver.constraints import SolverTimeoutError
from auditflow.tools.cases import failures_beyond, find_check
from auditflow.verification import trail
from auditflow.verification.faults import Change, Fault, fault_of
from auditflow.verification.review import Work
from auditflow.verification.workflow import conflicts

_WITHOUT_VALIDITY = ("0.1.0", "0.2.0")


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
    not_replayed: list[str]  # what the report says, and a replay cannot show

    @property
    def exit_status(self) -> int:
        return 1 if self.faults else 3 if self.undecided else 0


def listed_rules(report: AuditResult) -> list[str]:
    """Raises UsageError where they give nothing to verify."""
    if not _replayable(report).rules:
        raise UsageError("the report lists no rules, so it vouches for nothing; audit the filing")
    if unknown := [rule.rule for rule in _replayable(report).rules if rule.rule not in all_rules()]:
        raise UsageError(
            f"the report lists rule {unknown[0]!r}, which is not among `auditflow rules`; "
            "verify it with the release and plug-ins that made it"
        )
    return sorted({rule.rule for rule in _replayable(report).rules})


def _replayable(report: AuditResult) -> AuditResult:
    """Without what only an official validator found: its code is not ours to run again."""
    rules = [rule for rule in report.rules if rule.rule not in OFFICIAL]
    findings = [finding for finding in report.findings if finding.case.rule not in OFFICIAL]
    return report.model_copy(update={"rules": rules, "findings": findings})


def _not_replayed(env: Environment, report: AuditResult) -> Iterator[str]:
    for run in report.validators:
        yield f"all that it has from --validator {run.validator}"
    if report.from_edgar and not env.filing.from_edgar:
        yield "that the filing was fetched from EDGAR, for which its validity was skipped"


def verify_report(env: Environment, report: AuditResult, replay: Replay) -> Verification:
    listed, not_replayed = listed_rules(report), list(_not_replayed(env, report))
    report, whole = _replayable(report), env
    # Earlier releases asked nothing about validity, as if every filing came from EDGAR.
    is_earlier = report.versions.auditflow in _WITHOUT_VALIDITY and not report.acceptance
    is_skipped = report.from_edgar or is_earlier
    env = env if is_skipped == env.filing.from_edgar else env.with_filing(from_edgar=is_skipped)
    faults: list[Fault | None] = []
    undecided = []
    same_release = report.versions.auditflow == version("auditflow-xbrl")
    if not (same_filing := report.filing.sha256 == env.filing.sha256):
        reason = f"it is a report on {report.filing.source}, whose bytes differ from this filing's"
        faults.append(_of_report("altered", reason))
    trails = [*report.findings, *report.observations]
    is_audit = report.question is None and not _is_of_one_fact(report)
    sweeps = [sweep(env, find_rule(number)) for number in listed]
    with_ties = is_audit and any(map(is_tie, listed))
    for finding in trails:
        try:
            known = report.filing.sha256, same_release, report.coverage is not None, with_ties
            faults.append(verify_trail(env, finding, replay, *known))
        except SolverTimeoutError:
            undecided.append(finding.id)
    if report.question:
        faults += _of_answer(env, report, report.question, replay)
    elif is_audit:
        faults += _omissions(report, sweeps, cases_for_team(env, sweeps))
        faults += _of_coverage(env, report, sweeps) if same_release else ()
    faults += _of_decisions(report)
    if (stated := report.acceptance) and not report.validators:
        replayed = acceptance_of(env, report)
        if stated != replayed and (same_release or stated.verdict != replayed.verdict):
            faults.append(_of_report("altered", f"its acceptance differs: {replayed.message}"))
    for number in sorted({finding.case.rule for finding in trails} - set(listed)):
        faults.append(_of_report("dropped", f"rule {number} has findings, but is not listed"))
    others = [number for number in all_rules() if number not in listed]
    has_fewer = any(r.checked < sweep(env, find_rule(r.rule)).checked for r in report.rules)
    return Verification(
        trails=len(trails),
        steps=sum(len(finding.trail) for finding in trails),
        faults=list(filter(None, faults)),
        undecided=undecided,
        same_filing=same_filing,
        rules_covered=listed,
        partial=has_fewer or report.question is not None,
        rules_not_covered=others,
        failing_not_covered=list(dict.fromkeys(failures_beyond(whole, report))),
        not_replayed=not_replayed,
    )


def verify_trail(
    env: Environment,
    finding: Finding,
    replay: Replay,
    sha256: str | None = None,
    same_release: bool = True,
    is_ranked: bool = True,
    with_ties: bool = False,
) -> Fault | None:
    """The first fault, if any. `sha256` is that of the filing as the report knew it.

    The first release did not rank its findings: it saved no severity, impact or focus.
    `with_ties`: the audit had the tie-out, whose evidence may give another rule's finding a focus.
    """
    try:
        check = find_check(env, finding.case)
    except UsageError as error:
        reason = f"this filing does not have its case: {error}"
        return Fault(finding=finding.id, step=None, change="altered", reason=reason)
    if finding.id != finding_id(sha256 or env.filing.sha256, check.case):
        reason = "its id and its case do not belong together"
        return Fault(finding=finding.id, step=None, change="altered", reason=reason)
    check = focused(env, check) if with_ties and not is_tie(check.case.rule) else check
    replayed, submissions = replay.trail(env, finding_of(env, check), finding)
    if not is_ranked:
        ranking = {name: getattr(finding, name) for name in ("severity", "impact", "focus")}
        replayed = replayed.model_copy(update=ranking)
    if not same_release:
        finding, replayed = _without_wording(finding), _without_wording(replayed)
    outcomes = {step.id: trail.written(step) for step in replayed.trail}
    outcomes[trail.FINDING] = dict(trail.stated(replayed))
    found = conflicts(
        trail.given(finding, replayed),
        trail.workflow(finding, submissions),
        lambda action: outcomes.get(action.id, {}),
    )
    conflict = next(found, None)
    return conflict and fault_of(finding.id, conflict, finding.trail, replayed.trail)


def _without_wording(finding: Finding) -> Finding:
    """Each release may word its rules anew, and no verdict or amount depends on that."""
    worded = {"describe_rule": "description", "check_rule": "message"}
    steps = [
        step.model_copy(update={"result": step.result | {worded[step.tool]: None}})
        if step.tool in worded and step.result
        else step
        for step in finding.trail
    ]
    return finding.model_copy(update={"trail": steps, "message": ""})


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
    checks = (check for swept in sweeps for check in swept.checks.values())
    flagged = {c.case: c for c in checks if c.outcome in ("violation", "undecided")}
    yield from _omissions(report, sweeps, flagged)
    cited = zip(question.facts, answer.facts, strict=False)
    if number := next((n for n, (saved, own) in enumerate(cited, 1) if saved != own), None):
        own = answer.facts[number - 1]
        given = f"{own.concept} for {own.period} is {own.value}, {own.standing}"
        yield _of_report("altered", f"its cited fact [{number}] differs: {given}")
    elif answer != question:
        yield _of_report("altered", f"its question's reading or answer differs: {answer.answer}")


def _is_of_one_fact(report: AuditResult) -> bool:
    """`check` reports on a part of one rule's checks, and has a finding for each of them."""
    own, (rule, *others) = [*report.findings, *report.observations], report.rules
    is_failed = any(finding.verdict == "violation" for finding in report.findings)
    made = sum(finding.verdict != "undecided" for finding in own)
    is_whole = bool(own) and rule.checked == made and (rule.status == "failed") == is_failed
    return is_whole and not others


def _omissions(
    report: AuditResult, sweeps: Sequence[Sweep], standing_for: Mapping[Case, Check]
) -> Iterator[Fault]:
    cases = {finding.case.as_case() for finding in (*report.findings, *report.observations)}
    for case, check in {check.case: check for check in standing_for.values()}.items():
        if case not in cases:
            yield _of_report("dropped", f"it lacks a finding of {case.code}: {check.message}")
    observed = {finding.case.as_case() for finding in report.observations}
    statuses = statuses_after(standing_for, observed)
    by_number = {swept.rule.number: swept for swept in sweeps}
    for stated in report.rules:
        swept, name = by_number[stated.rule], f"rule {stated.rule}"
        sweep_only = {"status": swept.status, "reason": swept.reason, "observed": 0}
        replayed = statuses(stated.model_copy(update=sweep_only | {"checked": swept.checked}))
        own = (finding for finding in report.findings if finding.case.rule == stated.rule)
        has_finding = any(finding.verdict == "violation" for finding in own)
        if (stated.status == "failed") != has_finding and not is_tie(stated.rule):
            yield _of_report("altered", f"{name}'s status does not go with its findings")
        if stated.model_copy(update={"reason": swept.reason}) != replayed:
            yield _of_report(
                "altered",
                f"{name} is {stated.status} after {stated.checked} checks in the report, "
                f"and {replayed.status} after {swept.checked} when replayed",
            )


def _of_decisions(report: AuditResult) -> Iterator[Fault]:
    for finding in report.findings:
        if is_observation(finding):
            yield _of_report("altered", f"the team made only an observation of {finding.id}")
    for observation in report.observations:
        if not is_observation(observation):
            yield _of_report("altered", f"{observation.id} is a finding, not an observation")


def _of_coverage(env: Environment, report: AuditResult, sweeps: Sequence[Sweep]) -> Iterator[Fault]:
    stated, (replayed, _) = report.coverage, coverage_of(env, sweeps, report.previous)
    apart = {"not_checked"}
    if stated and stated.model_dump(exclude=apart) != replayed.model_dump(exclude=apart):
        yield _of_report(
            "altered",
            f"its coverage differs: {replayed.tied} of {replayed.numbers} numbers are tied",
        )


def _of_report(change: Change, reason: str) -> Fault:
    return Fault(finding=None, step=None, change=change, reason=reason)
